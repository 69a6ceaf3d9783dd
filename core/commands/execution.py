"""Runs one command's verb on a draft, and records it as a step."""

from collections.abc import Sequence

from dented.core import sight, turns
from dented.core.commands.args import Args
from dented.core.commands.context import CommandContext, Environment, Rerun
from dented.core.commands.outcome import Outcome
from dented.core.commands.registry import find_verb
from dented.core.dice.roller import Roller
from dented.core.events.base import Event, Subject, ThingEvent
from dented.core.history import changes
from dented.core.history.steps import CommandRecord, Effects, NewStep
from dented.core.state.records import Thing
from dented.core.state.world import World


class Execution:
    """A command that has been run. Making one raises a `Refusal` if the command is refused."""

    def __init__(
        self,
        environment: Environment[Thing],
        world: World[Thing],
        command: CommandRecord,
        rerun: Rerun | None = None,
    ) -> None:
        self._verb, start = find_verb(environment.game, command.line)
        self._args = args = Args(self._verb.syntax, command.line, start)
        self.context = context = CommandContext(environment, world, command, rerun)
        actor = turns.current(world)
        self.actor = Subject(actor.id, actor.name) if actor else None

        context.anyway = args.options.pop("anyway", False)
        called = args.options.pop("roll", ())
        if context.rerun.called is not None:
            called = context.rerun.called
        if not called and rerun is None:  # called dice, and commands that run again, need every result
            context.page = environment.page
        context.dice = Roller(environment.policy, called, (*command.rolls, *command.spare_rolls))
        self.request = self._verb.run(context, args)
        context.dice.finish()
        if self.request is None:
            self._settle()

    def _settle(self) -> None:
        """Update what follows from the command's changes, in each thing that it touched and in its owner."""
        world = self.context.world
        assert world.under
        touched = []
        for thing in world.changed():
            earlier = world.under.get(thing.id) or thing
            touched += [thing.id, earlier.owner, thing.owner]
        for thing_id in dict.fromkeys(touched):
            if present := world.get(thing_id):
                settled = self.context.game.stats.settle(world, present)
                if settled is not present:
                    world.put(settled)
        self.context.game.turns.aftermath(self.context)
        sight.follow_turn(world)

    def record(self) -> CommandRecord:
        """Give the command with all that it used."""
        context = self.context
        return CommandRecord(
            self._args.up_to_date_line(),
            self._verb.name,
            targets=tuple(context.targets),
            named=tuple(context.named),
            rolls=tuple(context.dice.rolls),
            selection=context.command.selection if context.used_selection else (),
            made=tuple(context.made),
            lookups=context.recorder.lookups,
            reaction=context.command.reaction,
            spare_rolls=tuple(context.dice.unused),
        )

    def steps(self, opening: Sequence[Event] = ()) -> list[NewStep]:
        """Give the step that the log gains, with some events before the command's own. A preview has none."""
        context = self.context
        if context.environment.policy.extreme:
            return []
        subjects = (event.subject.id for event in context.events if isinstance(event, ThingEvent))
        step = NewStep(
            context.world.scene.name,
            context.world.scene.round,
            events=(*opening, *context.events),
            effects=Effects(changes.made_by(context.world), (self.record(),), self.actor),
            public=tuple(sight.public_events(context.game, context)),
            about=tuple(dict.fromkeys((*context.targets, *subjects))),
        )
        return [step]

    def outcome(self) -> Outcome:
        """Give the result of this command alone."""
        context = self.context
        is_action = self.request is None
        return Outcome(
            world=context.world,
            events=context.events,
            request=self.request,
            actor=self.actor,
            is_action=is_action,
            steps=self.steps() if is_action else (),
            targets=context.targets,
            made=context.made,
            acted_on=list(context.acts),
            throws=context.dice.throws,
            cautions=context.cautions,
            chances=context.chances,
            forecast=context.forecast,
            variants=context.variants,
            readings=context.readings,
            is_partial=context.is_partial,
        )

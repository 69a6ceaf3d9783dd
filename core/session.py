"""A session in play: each command is one transaction against the latest state."""

import time
from collections.abc import Sequence
from typing import Any

import msgspec

from dented.core.catalogue import Catalogue
from dented.core.commands.context import CommandContext, Environment
from dented.core.commands.engine import checked_line, perform
from dented.core.dice.roller import RollPolicy
from dented.core.errors import Refusal
from dented.core.rules.interface import Game
from dented.core.state import changes
from dented.core.state.actions import Action, CommandRecord, Target
from dented.core.state.world import World
from dented.core.store.sqlite_errors import FileLost
from dented.core.store.store import Store


class Session:
    def __init__(self, store: Store, catalogue: Catalogue) -> None:
        self.store = store
        self.game: Game[Any] = store.game
        self.catalogue = catalogue
        self.foreign = 0  # how often another writer has been found to have acted

    @property
    def world(self) -> World[Any]:
        return self.store.world

    def refresh(self) -> bool:
        changed = self.store.catch_up()
        self.foreign += changed
        return changed

    def setting(self, luck: RollPolicy, *, seen: int | None = None) -> Environment[Any]:
        stale = seen is not None and seen != self.foreign
        return Environment(self.game, self.catalogue, self.store.log, luck, stale)

    def run(
        self,
        line: str,
        selection: Sequence[Target] = (),
        luck: RollPolicy | None = None,
        seen: int | None = None,
    ) -> CommandContext[Any]:
        """Run a command and save it. `seen` is `foreign` as it stood on the screen that the user acted on."""
        asked = CommandRecord(checked_line(line), tuple(selection))
        luck = luck or RollPolicy()
        answers = list(luck.answers)
        try:
            return self._run(asked, luck, seen)
        except FileLost:  # nothing was saved, and the next write rescues the session first
            luck.answers = answers
            return self._run(asked, luck, seen)

    def _run(self, asked: CommandRecord, luck: RollPolicy, seen: int | None) -> CommandContext[Any]:
        revision = self.store.revision
        with self.store.writing():
            self.foreign += self.store.revision != revision
            play = perform(self.setting(luck, seen=seen), self.world, asked)
            if play.travel:
                self.store.log.turn(play.travel[0], back=play.travel[1])
                self.store.commit(play.world)
            elif play.logged:
                self._commit(play)
        if play.effect:
            play.lines = [play.effect()]
        return play

    def _commit(self, play: CommandContext[Any]) -> None:
        changed = changes.between(play.world)
        # The present is built from the stored changes, so what is saved is known to load and to redo.
        draft = self.world.draft()
        try:
            changes.apply(draft, changed, self.game.thing_type)
        except msgspec.ValidationError as error:
            raise Refusal(f"That would take a value past its limit ({error}).") from None
        scene = play.world.scene
        action = Action(
            self.store.log.length() + 1,
            int(time.time()),
            scene.name,
            scene.round,
            "\n".join(play.lines),
            public="\n".join(play.public),
            replaces=play.replaces,
            about=tuple(dict.fromkeys((*play.targets, *play.sums))),
            asked=tuple(play.steps),
            changes=tuple(changed),
        )
        self.store.log.append(action)
        self.store.commit(draft)

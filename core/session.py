"""A session in play: each command is one transaction against the latest state.

The command language is imported when it is first used, since the dashboard's first frame does without it.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import msgspec

from dented.core.catalogue import InstalledPacks
from dented.core.conditions.definitions import BuiltInPack
from dented.core.dice.roller import RollPolicy
from dented.core.errors import Refusal
from dented.core.history import changes
from dented.core.history.steps import Target
from dented.core.state.records import Thing, replace
from dented.core.state.world import World
from dented.core.store.sqlite_errors import FileLost
from dented.core.store.store import Store

if TYPE_CHECKING:
    from dented.core.commands.context import Environment
    from dented.core.commands.outcome import Outcome


class Session:
    """An open store, and the packs that its commands draw on."""

    def __init__(self, store: Store, packs: InstalledPacks) -> None:
        self.store = store
        self.game = store.game
        self.packs = packs
        store.world.built_in_pack = BuiltInPack(store.game.id, packs)
        self.external_writes = 0  # how often another writer has been found to have acted

    @property
    def world(self) -> World[Thing]:
        return self.store.world

    def refresh(self) -> bool:
        """Catch up with other writers, and say whether there were any."""
        changed = self.store.catch_up()
        if changed:
            self.external_writes += 1
        return changed

    def environment(self, policy: RollPolicy, *, seen: int | None = None) -> Environment[Thing]:
        """Gather what a command is run with."""
        from dented.core.commands.context import Environment

        is_stale = seen is not None and seen != self.external_writes
        return Environment(self.game, self.packs, policy, self.store.log, is_stale)

    def run(
        self,
        line: str,
        selection: Sequence[Target] = (),
        policy: RollPolicy | None = None,
        seen: int | None = None,
    ) -> Outcome:
        """Run a command and save it.

        `seen` is the value of `external_writes` when the user's screen was drawn. If it has risen since,
        commands that work on the log are refused, as they would work on actions that the user has not seen.
        """
        policy = policy or RollPolicy()
        try:
            return self._run(line, selection, replace(policy, answers=list(policy.answers)), seen)
        except FileLost:  # nothing was saved, and the next write rescues the session first
            return self._run(line, selection, policy, seen)

    def _run(self, line: str, selection: Sequence[Target], policy: RollPolicy, seen: int | None) -> Outcome:
        from dented.core.commands import engine
        from dented.core.commands.requests import ReloadPacks, SaveToPack
        from dented.core.events.answers import PacksReport

        revision = self.store.revision
        with self.store.writing():
            if self.store.revision != revision:
                self.external_writes += 1
            environment = self.environment(policy, seen=seen)
            outcome = engine.run_line(environment, self.world, line, selection)
            if outcome.changes_session:
                self._save(outcome)
        match outcome.request:
            case SaveToPack(saving=saving):
                return replace(outcome, events=[PacksReport(self.packs.save(saving))])
            case ReloadPacks():
                return replace(outcome, events=[PacksReport(self.packs.reload())])
        return outcome

    def _save(self, outcome: Outcome) -> None:
        from dented.core.commands.requests import Redo, Undo

        log = self.store.log
        match outcome.request:
            case Undo():
                route = log.undo()
            case Redo():
                route = log.redo()
            case _:
                route = log.append(outcome.steps, outcome.parent)
        # The new state is built from the stored changes, so what is saved is known to load and to redo.
        draft = self.world.draft()
        try:
            changes.apply(draft, route, self.game.thing_type)
        except msgspec.ValidationError as error:
            raise Refusal(f"That would take a value past its limit ({error}).") from None
        self.store.commit(draft, log.head)

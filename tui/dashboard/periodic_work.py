"""What a dashboard does between keys: it loads ahead, follows other writers, and passes on warnings."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from pkgutil import iter_modules

from dented.core.commands.verb_modules import verb_modules
from dented.core.errors import Refusal
from dented.core.text import clean
from dented.tui.dashboard.maintenance import BackUp, Maintenance
from dented.tui.dashboard.modes.mode import ModeContext
from dented.tui.dashboard.state import Notice
from dented.tui.rescue_notice import rescue_notice

_MODULES_EACH_TICK = 4


class PeriodicWork:
    """The steps of each tick. Each returns whether the window needs painting."""

    def __init__(self, context: ModeContext, back_up: BackUp | None) -> None:
        self._context = context
        self._state = context.state
        self._maintenance = Maintenance(
            self._state.session, back_up, self._read_packs, self._state.faults.report_once
        )
        self._preparations = self._prepare()

    def tick(self) -> bool:
        """Run each periodic step. A fault in one stops neither the others, nor a line that is being typed."""
        needs_paint = False
        for step in (self._load_ahead, self._maintain, self._follow_other_writers, self._announce_rescue):
            try:
                needs_paint |= step()
            except Exception as error:
                self._state.faults.report_once(error)
        return needs_paint

    def finish(self) -> None:
        """Take a last backup, as the dashboard closes."""
        self._maintenance.finish()

    def _load_ahead(self) -> bool:
        next(self._preparations, None)
        return False

    def _prepare(self) -> Iterator[None]:
        """Do what the first frame did without, a little for each tick, so that no key has to wait for it."""
        game_id = self._state.game.id
        rules = import_module(f"dented.core.rules.{game_id}")
        modules = [
            "dented.tui.dashboard.modes.registry",
            "dented.tui.dashboard.modes.menu",
            *dict.fromkeys(verb_modules(game_id).values()),
            "dented.core.commands.replay",
            *(f"{rules.__name__}.{module.name}" for module in iter_modules(rules.__path__)),
        ]
        waiting = (module for module in modules if module not in sys.modules)
        for number, module in enumerate(waiting, 1):
            import_module(module)
            if number % _MODULES_EACH_TICK == 0:
                yield
        yield from self._state.world.indexing()
        with suppress(Refusal):  # the log's own panel says so
            self._context.history.lines()

    def _read_packs(self) -> list[str]:
        """Get the catalogue and spelling suggestions ready, on a thread, and list the packs' faults."""
        faults = self._state.library.faults()
        self._context.catalogue_index.prepare()
        return faults

    def _maintain(self) -> bool:
        warning = self._maintenance.tick()
        if not warning:
            return False
        self._warn(warning)
        return True

    def _follow_other_writers(self) -> bool:
        state = self._state
        try:
            has_changed = state.session.refresh()
        except Refusal as refusal:
            if state.has_disk_trouble:
                return False
            state.has_disk_trouble = True
            self._warn(str(refusal))
            return True
        if has_changed:
            state.objects.sync()
        return has_changed

    def _announce_rescue(self) -> bool:
        rescue = self._state.session.store.take_rescue()
        if rescue is None:
            return False
        self._state.name = clean(rescue.path.stem)
        self._warn(rescue_notice(rescue))
        return True

    def _warn(self, text: str) -> None:
        self._state.notice = Notice(clean(text, lines=True), "warn")

"""The GM's screen: one session, one mode that has the keyboard, and the panels that show them."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any

from dented.content.catalogue.library import Library
from dented.core.commands.context import CommandContext
from dented.core.dice import odds
from dented.core.dice.roller import NeedsRoll, RollPolicy, Throw
from dented.core.errors import Refusal, StorageTrouble
from dented.core.session import Session
from dented.core.state.actions import Target
from dented.core.state.world import World
from dented.core.store.store import Store
from dented.core.text import clean
from dented.tui.dashboard.catalogue_browser import searchable
from dented.tui.dashboard.layout import Layout, layout
from dented.tui.dashboard.maintenance import BackUp, Chores
from dented.tui.dashboard.modes.browse import Browse
from dented.tui.dashboard.modes.initiative import CalledRoll
from dented.tui.dashboard.modes.mode import Mode
from dented.tui.dashboard.modes.previewed_line import Typing
from dented.tui.dashboard.object_list import Roster
from dented.tui.dashboard.odds_worker import Job, Pace
from dented.tui.dashboard.panels import Panels
from dented.tui.keymap import Keymap
from dented.tui.settings import Settings
from dented.tui.toolkit.page import CANCEL, UNESCAPE, Screen
from dented.tui.toolkit.text import Frame, boxed, key_hints, paragraph

if TYPE_CHECKING:
    from dented.content.catalogue.search import Search

Answers = tuple[tuple[Throw, int | None], ...]
_HISTORY = 200


class Dashboard(Screen):
    def __init__(self, store: Store, name: str, settings: Settings, back_up: BackUp | None = None) -> None:
        super().__init__()
        self.name = name
        self.game = store.game
        self.library = Library(store.game)
        self.session = Session(store, self.library)
        self.settings = settings
        self.keymap = Keymap(settings.keys)
        self.random = Random()
        self.roster = Roster(self.session)
        self.panels = Panels(self)
        self.browse = Browse(self)
        self.mode: Mode = self.browse
        self.notice = ("\n".join(settings.problems), "warn")
        self.disk_trouble = not store.can_save
        self.seen = 0  # the session's `foreign` when the screen was last drawn
        self.pace = Pace()
        self.odds: tuple[odds.Question, Job[odds.Odds]] | None = None
        self._chores = Chores(self.session, back_up)
        self._escaped: tuple[Mode, dict[int, str], int] | None = None
        self._history: list[str] | None = None
        self._searches: dict[str, tuple[int, Search]] = {}

    @property
    def world(self) -> World[Any]:
        return self.session.world

    # Input

    def press(self, key: str) -> None:
        self.pace.key()
        escaped, self._escaped = self._escaped, None
        if key == UNESCAPE:
            if escaped:
                self.mode, self.roster.marks, self.roster.cursor = escaped
            return
        if self.mode is self.browse and key != "enter":
            self.notice = ("", "text")
            self.ask(None)
        if key in CANCEL:
            self._escaped = (self.mode, self.roster.marks, self.roster.cursor)
            self.ask(None)
            self.mode.cancel()
        else:
            self._guarded(partial(self.mode.press, key))

    def paste(self, text: str) -> None:
        self._guarded(partial(self.mode.paste, text))

    def click(self, panel: str, row: int) -> None:
        self._guarded(partial(self.mode.click, panel, row))

    def scroll(self, key: str) -> None:
        self._guarded(partial(self.mode.scroll, key))

    def _guarded(self, act: Callable[[], None]) -> None:
        try:
            act()
        except Refusal as refusal:
            self.home()
            self.notice = (clean(str(refusal), lines=True), "bad")

    def recover(self, error: Exception) -> bool:
        self.mode = self.browse
        self.notice = (
            f"Dented has a fault: {clean(repr(error))[:200]}. All that the log shows is saved.",
            "bad",
        )
        return True

    def enter(self, mode: Mode) -> None:
        if mode is not self.mode:
            self.mode.leave()
            self.mode = mode

    def home(self) -> None:
        self.enter(self.browse)

    # Commands

    def submit(self, line: str, aims: Sequence[Target], seen: int, origin: Typing | None = None) -> None:
        seed = self.random.getrandbits(64)

        def attempt(answers: Answers) -> None:
            """The same seed gives the same dice, so the command can start again after each answer."""
            try:
                play = self.session.run(
                    line, aims, RollPolicy(Random(seed), self.settings.ask, list(answers)), seen
                )
            except NeedsRoll as need:
                throw = need.throw
                self.enter(CalledRoll(self, throw, lambda total: attempt((*answers, (throw, total)))))
            except Refusal as refusal:
                self.disk_trouble = self.disk_trouble or isinstance(refusal, StorageTrouble)
                if origin is None:
                    raise
                origin.refused(clean(str(refusal), lines=True))
            else:
                self._ran(play)
                (origin.ran if origin else self.home)()
            finally:
                self.roster.sync()

        attempt(())

    def _ran(self, play: CommandContext[Any]) -> None:
        self.roster.sync()
        self.ask(play.question)
        if play.logged or play.travel:
            self.roster.marks, self.disk_trouble = {}, False
        if play.made:
            self.roster.select(self.world.root(self.world[play.made[0]]).id)
        self.notice = ("" if play.logged or play.question else "\n".join(play.lines), "text")

    def ask(self, question: odds.Question | None) -> None:
        """Show the odds of a question in the detail panel, once they are worked out."""
        if self.odds:
            self.odds[1].cancel()
        self.odds = (question, Job(partial(odds.solve, question), self.pace, self.wake)) if question else None

    def odds_in_words(self) -> str:
        if not self.odds:
            return ""
        question, job = self.odds
        return (
            odds.in_words(question, job.result)
            if job.result
            else job.refusal or f"Odds for {question.label}…"
        )

    def history(self) -> list[str]:
        if self._history is None:
            self._history = list(dict.fromkeys(self.session.store.log.commands(_HISTORY)[::-1]))[::-1]
        return self._history

    def remember(self, line: str) -> None:
        self._history = [*(earlier for earlier in self.history() if earlier != line.strip()), line.strip()][
            -_HISTORY:
        ]

    def search(self, verb: str) -> "Search":
        if verb not in self._searches or self._searches[verb][0] != self.library.edition:
            self._searches[verb] = (self.library.edition, searchable(self.library, verb))
        return self._searches[verb][1]

    # Between keys

    def tick(self) -> bool:
        news = self._chores.tick()
        try:
            changed = self.session.refresh()
        except Refusal as refusal:
            news, changed = "" if self.disk_trouble else str(refusal), False
            self.disk_trouble = True
        if changed:
            self.roster.sync()
        if news:
            self.notice = (clean(news, lines=True), "warn")
        return changed or bool(news)

    def close(self) -> None:
        self._chores.finish()
        self.session.store.close()

    # Drawing

    def layout(self) -> Layout:
        return layout(*self.size)

    def frame(self) -> Frame:
        self.seen = self.session.foreign
        try:
            return self._frame()
        except Refusal as refusal:  # the log cannot be read
            areas = self.layout()
            trouble = boxed(areas.page, "Trouble", paragraph(clean(str(refusal)), areas.page.inner[0], "bad"))
            return {
                "left": trouble,
                "footer": (areas.footer, [key_hints(self.mode.hints(), areas.footer.width)]),
            }

    def _frame(self) -> Frame:
        mode, panels = self.mode, self.panels
        areas = layout(*self.size, mode.bottom_rows())
        prompt = mode.prompt(areas.prompt.width, areas.prompt.height)
        frame = mode.panels(areas)
        if "left" not in frame or frame["left"][0] != areas.page:
            usual = {"left": panels.objects, "right": panels.detail, "bottom": panels.log}
            frame |= {name: draw(getattr(areas, name)) for name, draw in usual.items() if name not in frame}
        frame["header"] = panels.header(areas.header)
        frame["prompt"] = (areas.prompt, prompt)
        frame["footer"] = (areas.footer, [key_hints(mode.hints(), areas.footer.width)])
        return frame

"""What the dashboard shows. Modes change it, and panels draw it."""

from collections.abc import Sequence

from msgspec import Struct

from dented.content.catalogue.library import Library
from dented.core.events.base import Sentence
from dented.core.rules.interface import Game
from dented.core.session import Session
from dented.core.state.records import Thing
from dented.core.state.world import World
from dented.core.store.store import Store
from dented.tui.dashboard.fault_reporter import FaultReporter
from dented.tui.dashboard.layout import Layout, layout_for
from dented.tui.dashboard.object_list import ObjectList
from dented.tui.dashboard.odds_worker import OddsWorker
from dented.tui.keymap import Keymap
from dented.tui.settings import Settings
from dented.tui.toolkit.page import Window


class Notice(Struct, frozen=True):
    """A message for the GM, shown under the panels while no line is open."""

    text: str = ""
    role: str = "text"
    reply: Sequence[Sentence] = ()  # a command's, in place of `text`


class SetAside(Struct, frozen=True):
    """An action that was undone, and then passed by."""

    action: int
    summary: str
    head: int  # the step that passed it by; the screen speaks of it until the session moves on


class DashboardState:
    """One session, and all that the dashboard knows about it that is never saved."""

    def __init__(self, store: Store, name: str, settings: Settings, window: Window) -> None:
        self.name = name
        self.settings = settings
        self.window = window
        self.game: Game[Thing] = store.game
        self.library = Library(store.game)
        self.session = Session(store, self.library)
        self.keymap = Keymap(settings.keys)
        self.objects = ObjectList(self.session)
        self.faults = FaultReporter(window)
        self.odds = OddsWorker(window, self.faults.report)
        self.notice = Notice("\n".join(settings.problems), "warn")
        self.has_disk_trouble = not store.can_save
        self.set_aside: SetAside | None = None
        # How often other writers had acted when the last frame was seen. The session refuses an undo
        # that comes with an old count, since the GM has not seen what it would undo.
        self.seen_writes = 0

    @property
    def world(self) -> World[Thing]:
        """The session's things and scenes as they stand."""
        return self.session.world

    @property
    def revision(self) -> int:
        """A number that changes whenever the session does."""
        return self.session.store.revision

    @property
    def just_set_aside(self) -> SetAside | None:
        """The action that was set aside, until the session moves on."""
        if self.set_aside and self.set_aside.head == self.session.store.head:
            return self.set_aside
        return None

    def layout(self, bottom_rows: int = 0, extra_rows: int = 0) -> Layout:
        """Return where the panels go at the window's present size, with `extra_rows` more for the list."""
        width, height = self.window.size
        return layout_for(width, height, bottom_rows, len(self.objects.ids) + extra_rows)

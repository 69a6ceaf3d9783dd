"""The catalogue, which opens over the object list while an `add` or `load` line is choosing its entry."""

from dented.content.catalogue.search import Found
from dented.content.packs.listing import Listing
from dented.core.commands import engine
from dented.core.commands.completion import EntrySearch, entry_search
from dented.core.commands.verb import Verb
from dented.core.dice.roller import RollPolicy
from dented.core.errors import Refusal
from dented.core.state.records import replace
from dented.core.text import normalize
from dented.tui.dashboard.catalogue_index import CatalogueIndex
from dented.tui.dashboard.layout import Layout
from dented.tui.dashboard.state import DashboardState
from dented.tui.dashboard.views import catalogue
from dented.tui.toolkit.boxes import Area, Drawing, Frame, boxed
from dented.tui.toolkit.list_cursor import ListCursor
from dented.tui.toolkit.memo import Memo
from dented.tui.toolkit.text import StyledLine, paragraph

_FILTER_HINT = "Filter: level:2-4 trait:undead book:core"


class CatalogueBrowser:
    """The entries that match a command line, and which of them is highlighted."""

    def __init__(self, state: DashboardState, index: CatalogueIndex) -> None:
        self._state = state
        self._index = index
        self._last_search: tuple[Verb, str] | None = None  # its verb and query
        self._found = Found()
        self._are_near_misses = False  # nothing matched, so `_found` holds similar spellings
        self._cursor = ListCursor()
        self._is_picked = False  # the highlight was put there with the arrows or the mouse
        self._id_memo: Memo[object, str] = Memo()
        self._added_memo: Memo[object, catalogue.Added | None] = Memo()
        self._numbers_memo: Memo[object, dict[Listing, str]] = Memo()

    def is_choosing(self, text: str) -> bool:
        """Return whether the line ends in a search, so that the list of entries is open."""
        search = entry_search(self._state.game, text)
        return search is not None and not search.rest

    def has_picked(self, text: str) -> bool:
        """Return whether the list is open, with an entry picked by the arrows or the mouse."""
        return self._is_picked and self.is_choosing(text)

    def follow(self, text: str) -> None:
        """Drop the pick if the search has changed. Drawing does too, but keys may come before that."""
        if self._is_picked:
            self._highlighted(text)

    def move(self, text: str, step: int) -> None:
        """Pick the entry `step` rows further down."""
        self._highlighted(text)
        self._cursor.move(step, len(self._found))
        self._is_picked = True

    def point_at(self, row: int) -> None:
        """Pick the entry that was clicked."""
        if self._cursor.point_at(row, len(self._found)):
            self._is_picked = True

    def take_highlighted(self, text: str) -> str:
        """Return the line with the highlighted entry in place of its search, and drop the pick."""
        entry = self._highlighted(text)
        self._cursor.index = 0
        self._is_picked = False
        return self._line_with(entry, text) if entry else text

    def guess(self, text: str) -> str:
        """Return the name of the highlighted entry, if it is only a guess at a misspelling."""
        entry = self._highlighted(text)
        if entry and self._are_near_misses and not self._is_picked:
            return entry.name
        return ""

    def resolved(self, text: str) -> str:
        """Return the line that Enter would run. It takes the highlighted entry, but never a guess."""
        entry = self._highlighted(text)
        if entry is None:
            return text
        if not self._is_picked:
            query = self._query(text)
            if not query or self._are_near_misses or normalize(query) in self._state.game.kinds:
                return text
        return self._line_with(entry, text)

    def _highlighted(self, text: str) -> Listing | None:
        parts = entry_search(self._state.game, text)
        if parts is None:
            return None
        self._search(parts)
        return self._found[self._cursor.index] if self._found else None

    def _query(self, text: str) -> str:
        search = entry_search(self._state.game, text)
        return search.query if search else ""

    def _search(self, parts: EntrySearch) -> None:
        """Search again, and go back to the first entry, if the line asks for something new."""
        if (parts.verb, parts.query) == self._last_search:
            return
        if self._last_search is None:
            self._state.library.refresh()
        search = self._index.search_for(parts.verb.sections)
        matches = search.find(parts.query)
        self._found = matches or search.nearest(parts.query)
        self._are_near_misses = not matches
        self._last_search = (parts.verb, parts.query)
        self._cursor = ListCursor()
        self._is_picked = False

    def _line_with(self, entry: Listing, text: str) -> str:
        parts = entry_search(self._state.game, text)
        assert parts
        verb = parts.verb
        key = (verb, entry, self._state.library.edition)
        entry_id = self._id_memo.get(key, lambda: self._shortest_id(verb, entry))
        return f"{verb.name} {entry_id} {parts.rest}"

    def _shortest_id(self, verb: Verb, entry: Listing) -> str:
        """Return the entry's id, with its pack's if the id alone would mean something else."""
        if not entry.pack:
            return entry.id
        try:
            meaning = self._state.library.get(verb.sections, entry.id)
        except Refusal:
            return entry.full_id
        is_meant = meaning and (meaning.full_id, meaning.section) == (entry.full_id, entry.section)
        if is_meant and entry.id not in self._state.game.kinds:
            return entry.id
        return entry.full_id

    # Drawing

    def panels(self, text: str, layout: Layout) -> Frame:
        """Draw the highlighted entry's detail, and the list of entries while it is open."""
        entry = self._highlighted(text)
        frame: Frame = {}
        if self.is_choosing(text):
            frame["left"] = self._list_box(text, layout.left)
            frame["right"] = boxed(layout.right, "Entry", [])
        if entry:
            added = self._added(entry, text)
            rows = catalogue.entry_detail(self._state.library, self._state.world, entry, layout.right, added)
            frame["right"] = boxed(layout.right, entry.name, rows)
        return frame

    def _added(self, entry: Listing, text: str) -> catalogue.Added | None:
        """Return what the line would add, if its later words or the house rules could change the entry."""
        state = self._state
        if not entry.pack or entry.section == "encounters":
            return None
        search = entry_search(state.game, text)
        assert search
        if not search.rest and not state.world.session_state.house_rules:
            return None
        line = self._line_with(entry, text)
        return self._added_memo.get((line, state.revision, state.library.edition), lambda: self._try(line))

    def _try(self, line: str) -> catalogue.Added | None:
        """Run a line without saving it, and return the first thing that it adds, unless it is refused."""
        session = self._state.session
        # With a page it is a preview, which refuses to build a crowd.
        environment = replace(session.environment(RollPolicy(extreme="high")), page=slice(0, 1))
        try:
            outcome = engine.run_line(environment, session.world, line)
        except Refusal:
            return None
        world = outcome.world
        return world, session.game.stats.settle(world, world[outcome.made[0]])

    def _list_box(self, text: str, area: Area) -> Drawing:
        width = area.inner_width
        footer = self._footer(width)[: area.inner_height // 2]
        room = area.inner_height - len(footer)
        rows = []
        for index in self._cursor.scroll_into_view(len(self._found), room):
            entry = self._found[index]
            is_chosen = index == self._cursor.index
            rows.append(catalogue.entry_row(entry, self._numbers(entry), width, is_chosen=is_chosen))
        if not rows:
            if self._query(text):
                reason = "Nothing matches."
            else:
                reason = "No pack has an encounter yet. 'save scene as ID' makes one."
            rows = paragraph(reason, width, "muted")
        if footer:
            rows = rows[:room] + [()] * (room - len(rows)) + footer
        return boxed(area, "Catalogue", rows, self._cursor.position(len(self._found)), active=True)

    def _numbers(self, entry: Listing) -> str:
        """Return the numbers for an entry's row. Working them out builds the entry, so they are kept."""
        library = self._state.library
        house_rules = self._state.world.session_state.house_rules
        known = self._numbers_memo.get((library.edition, house_rules), dict)
        if entry not in known:
            known[entry] = catalogue.main_numbers(library, house_rules, entry)
        return known[entry]

    def _footer(self, width: int) -> list[StyledLine]:
        """Say how to get the bestiary if nothing matches, or how to filter it once it is installed."""
        library = self._state.library
        sections = self._last_search[0].sections if self._last_search else ()
        if "items" in sections and any(pack.books for pack in library.packs):
            return paragraph(_FILTER_HINT, width, "muted")
        advice = library.bestiary_advice(sections)
        if advice and self._are_near_misses:
            return paragraph(advice, width, "warn")
        return []

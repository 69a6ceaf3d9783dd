"""The catalogue, which opens over the list while an `add` or `load` line is choosing its entry."""

from typing import TYPE_CHECKING, Any

from dented.content.catalogue.library import Library
from dented.content.catalogue.search import Search
from dented.core.blueprints import ADDABLE, find_entry
from dented.core.catalogue import Entry, ScopedCatalogue
from dented.core.commands.engine import verbs
from dented.core.commands.verbs.add import COPIES_WORD, blueprint
from dented.core.errors import Refusal
from dented.core.projections import scene_report
from dented.core.state.world import World
from dented.core.text import normalize
from dented.tui.dashboard.layout import Layout
from dented.tui.dashboard.views.detail import detail, labelled
from dented.tui.toolkit.text import Frame, Line, apart, boxed, chosen, clip, pad, paragraph, window

if TYPE_CHECKING:
    from dented.tui.dashboard.dashboard import Dashboard

SECTIONS = {"add": ADDABLE, "load": ("encounters",)}


def searchable(library: Library, verb: str) -> Search:
    kinds = [
        find_entry(library.game, ScopedCatalogue(library), kind)
        for kind in library.game.kinds
        if verb == "add"
    ]
    entries = sorted(library.entries(SECTIONS[verb]), key=lambda entry: entry.section != "items")
    return Search([*kinds, *entries])


class Browser:
    def __init__(self, board: "Dashboard") -> None:
        self._board = board
        self._searched: tuple[str, str] | None = None
        self._found: list[Entry] = []
        self._index = 0
        self._top = 0
        self._moved = False
        self._is_near = False

    def _split(self, text: str) -> tuple[str, str, str]:
        """The verb, the words that search, and the rest of the line. No verb if it is another line."""
        verb, space, rest = text.lstrip().partition(" ")
        if not space or (verb := verb.lower()) not in SECTIONS:
            return "", "", ""
        declared = verbs(self._board.game)[verb]
        words = rest.lstrip().split(" ")
        count = 0
        for count, word in enumerate([*words, "="]):
            lower = word.lower()
            is_flag = lower in declared.options and declared.options[lower].value.bare is not None
            ends = (
                lower in declared.clauses
                or is_flag
                or COPIES_WORD.fullmatch(lower)
                or lower in ("x", "a", "o")
            )
            if "=" in word or '"' in word or (count and ends):
                break
        return verb, " ".join(words[:count]).strip(), " ".join(words[count:])

    def is_choosing(self, text: str) -> bool:
        verb, _, rest = self._split(text)
        return bool(verb) and not rest

    def _search(self, verb: str, query: str) -> list[Entry]:
        if (verb, query) != self._searched:
            if self._searched is None:
                self._board.library.refresh()
            search = self._board.search(verb)
            found = search.find(query)
            self._searched, self._found, self._is_near = (
                (verb, query),
                found or search.nearest(query),
                not found,
            )
            self._index, self._top, self._moved = 0, 0, False
        return self._found

    def follow(self, text: str) -> None:
        """A changed search drops the choice, whether or not the line was drawn before the next key."""
        if self._moved:
            self._entry(text)

    def move(self, text: str, step: int) -> None:
        found = self._search(*self._split(text)[:2])
        self._index, self._moved = max(0, min(len(found) - 1, self._index + step)), True

    def point(self, row: int) -> None:
        if 0 <= self._top + row < len(self._found):
            self._index, self._moved = self._top + row, True

    def _named(self, verb: str, word: str) -> Entry | None:
        try:
            return self._board.library.get(SECTIONS[verb], word)
        except Refusal:
            return None

    def _entry(self, text: str) -> Entry | None:
        verb, query, _ = self._split(text)
        found = self._search(verb, query) if verb else []
        return found[self._index] if found else None

    def settle(self) -> None:
        """The choice is in the line now."""
        self._index, self._moved = 0, False

    def has_choice(self, text: str) -> bool:
        """Whether an entry was picked with the arrows or the mouse."""
        return self._moved and self.is_choosing(text)

    def guess(self, text: str) -> str:
        """The name of the highlighted entry, if it is only a guess at what was typed."""
        entry = self._entry(text)
        return entry.name if entry and self._is_near and not self._moved else ""

    def resolved(self, text: str, *, always: bool = False) -> str:
        """The line with the highlighted entry in place of the search. A misspelling needs Tab or an arrow."""
        verb, query, rest = self._split(text)
        entry = self._entry(text)
        if entry is None:
            return text
        if not (always or self._moved) and (
            not query or self._is_near or normalize(query) in self._board.game.kinds
        ):
            return text
        exact = not entry.pack or (
            self._named(verb, entry.id) == entry and entry.id not in self._board.game.kinds
        )
        return f"{verb} {entry.id if exact else entry.full_id} {rest}"

    # Drawing

    def _staged(self, entry: Entry) -> tuple[World[Any], Any]:
        """The entry as a thing in a world of its own. Raises a refusal if it needs more keys."""
        game = self._board.game
        plan = blueprint(game, ScopedCatalogue(self._board.library), entry)
        world: World[Any] = World()
        world.put(plan.thing.but(scene=1, hidden=False))
        world.put(*(item.but(id=n, owner=1) for n, (item, _) in enumerate(plan.gear, 2)))
        return world, game.settle(world, world[1])

    def _row(self, entry: Entry, width: int, is_chosen: bool) -> Line:
        if not entry.pack or entry.section == "encounters":
            numbers = "your own numbers" if not entry.pack else f"{len(entry.add)} to add"
        else:
            try:
                numbers = self._board.game.listing(self._staged(entry)[1])
            except Refusal:
                numbers = "needs numbers"
        names = max(12, min(34, width - 26))
        left = [(pad(entry.name, names), "text"), (f" {numbers}", "muted")]
        kind = "material" if entry.section == "materials" else entry.kind
        return chosen(
            apart(
                left,
                [(f" {kind}  {pad(entry.pack, 12)}" if width > 58 else f" {clip(entry.pack, 10)} ", "muted")],
                width - 1,
            ),
            width,
            is_chosen,
        )

    def _about(self, entry: Entry, width: int) -> list[Line]:
        game = self._board.game
        if not entry.pack:
            keys = [
                name
                for name, key in verbs(game)["add"].options.items()
                if key.value.bare is None and entry.kind in (key.kinds or game.kinds)
            ]
            return paragraph(
                f"Give it numbers, as in:\nadd {entry.kind} {game.examples[entry.kind]}", width
            ) + labelled([("Keys", ", ".join(keys))], width)
        pack = next(pack for pack in self._board.library.packs if pack.id == entry.pack)
        source, licence = (
            labelled([("From", pack.name)], width),
            [("Id", entry.full_id), ("Licence", pack.license)],
        )
        if entry.section == "encounters":
            return labelled([("", entry.note), ("Adds", "\n".join(entry.add))], width) + source
        try:
            world, thing = self._staged(entry)
        except Refusal as refusal:
            return paragraph(str(refusal), width, "warn") + source
        numbers = paragraph(scene_report.numbers(game, world, thing), width, "title")
        return [
            *numbers,
            *source,
            *detail(game, world, thing, width, figures=False),
            *labelled(licence, width),
        ]

    def panels(self, text: str, layout: Layout) -> Frame:
        entry, found = self._entry(text), self._found
        about = self._about(entry, layout.right.inner[0]) if entry else []
        right = boxed(layout.right, entry.name if entry else "Entry", about)
        if not self.is_choosing(text):
            return {"right": right} if entry else {}
        width, height = layout.left.inner
        self._top = window(len(found), height, self._index, self._top)
        rows = [
            self._row(e, width, n == self._index)
            for n, e in enumerate(found[self._top : self._top + height], self._top)
        ]
        empty = (
            "Nothing matches."
            if self._split(text)[1]
            else "No pack has an encounter yet. 'save scene as ID' makes one."
        )
        count = f"{self._index + 1} of {len(found):,}" if found else ""
        return {
            "left": boxed(
                layout.left, "Catalogue", rows or paragraph(empty, width, "muted"), count, active=True
            ),
            "right": right,
        }

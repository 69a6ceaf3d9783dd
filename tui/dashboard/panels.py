"""The dashboard's usual panels. Each is drawn again only when something that it shows has changed."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from dented.core.state.records import Thing
from dented.core.text import counted
from dented.tui.dashboard.views import detail, log
from dented.tui.toolkit.text import Area, Line, Span, apart, boxed, clip, on, paragraph, wrap

if TYPE_CHECKING:
    from dented.tui.dashboard.dashboard import Dashboard

Drawn = tuple[Area, Sequence[Line]]


class Panels:
    def __init__(self, board: "Dashboard") -> None:
        self._board = board
        self._drawn: dict[str, tuple[object, Drawn]] = {}

    def _once(self, name: str, key: tuple[object, ...], draw: Callable[[], Drawn]) -> Drawn:
        key = (self._board.session.store.revision, *key)
        if name not in self._drawn or self._drawn[name][0] != key:
            self._drawn[name] = (key, draw())
        return self._drawn[name][1]

    def header(self, area: Area) -> Drawn:
        board = self._board
        world, scene, narrow = board.world, board.world.scene, area.width < 70
        left: list[Span] = [
            (" Dented  " * (not narrow) or " ", "heading"),
            (clip(board.name, area.width // 4), "title"),
        ]
        left += [(" · ", "border"), (clip(scene.name, area.width // 4), "text")]
        left += [(" · ", "border"), (f"Round {scene.round}", "key")] * bool(scene.round)
        game = board.game.title if area.width >= 100 else board.game.id
        left += [(" · ", "border"), (game, "muted")] * (game != board.name)
        shown = clip(world.scene_of(world.table.presented).name, area.width // 8)
        right: list[Span] = [(f" players see {shown} ", "warn")] * (world.table.presented != scene.id)
        saving = (" NOT SAVING ", "bad bold") if board.disk_trouble else (" ✓ saved ", "good")
        right.append(saving if board.session.store.on_disk else (" demo, not saved ", "muted"))
        return area, [on(apart(left, right, area.width), "bar")]

    def objects(self, area: Area) -> Drawn:
        roster = self._board.roster

        def draw() -> Drawn:
            width, height = area.inner
            rows = roster.lines(width, height) if roster.ids else self._invitation(width)
            above, below = roster.top, len(roster.ids) - roster.top - height
            foot = [f"{len(roster.marks)} marked"] * bool(roster.marks)
            foot += [f"↑ {above:,}"] * (above > 0) + [f"↓ {below:,}"] * (below > 0)
            return boxed(area, "Objects", rows, "  ".join(foot))

        return self._once("objects", (area, roster.cursor, *roster.marks.items()), draw)

    def _invitation(self, width: int) -> list[Line]:
        shown, person = self._board.keymap.shown, self._board.game.examples.get("creature")
        steps = (
            (shown("add"), "adds a thing: try door, then Enter."),
            ("12", "and Enter deals it 12 damage."),
            *([(shown("add"), f"adds people too: creature {person}")] if person else []),
            (shown("undo"), "undoes anything."),
            (shown("help"), "lists every key and command."),
        )
        rows = [
            row for key, text in steps for row in wrap(((f" {key:>3} ", "key"), (text, "text")), width - 1, 5)
        ]
        return [*paragraph("Nothing here yet.", width, "title"), (), *rows]

    def about(self, thing: Thing, width: int, most: int) -> list[Line]:
        """A thing's detail, then as much of its history as `most` rows allow."""
        board = self._board
        rows = detail.detail(board.game, board.world, thing, width)
        entries = (
            board.session.store.log.about(thing.id, most - len(rows) - 2) if most > len(rows) + 2 else []
        )
        return rows + detail.history(board.game, board.world.label(thing), entries, width)

    def detail(self, area: Area) -> Drawn:
        board, thing = self._board, self._board.roster.selected
        width, height = area.inner
        if board.odds:
            question, job = board.odds
            rows = detail.chart(question, job.result, width) if job.result else []
            waiting = paragraph(job.refusal or "Working it out…", width, "bad" if job.refusal else "muted")
            return boxed(area, f"Chance to be {question.goal}", rows or waiting, active=True)

        def draw() -> Drawn:
            if thing is None:
                return boxed(
                    area, "Detail", paragraph(f"{board.game.title}: {board.game.summary}.", width, "muted")
                )
            rows = self.about(thing, width, height)
            more = f"{board.keymap.shown('detail')} more" * (len(rows) > height)
            return boxed(area, board.world.label(thing), rows, more)

        return self._once("detail", (area, thing and thing.id), draw)

    def log(self, area: Area) -> Drawn:
        board = self._board

        def draw() -> Drawn:
            width, height = area.inner
            entries = board.session.store.log.tail(height)
            rows = log.tail(board.game, entries, width, height)
            empty = paragraph("Each action appears here with its sum.", width, "muted")
            return boxed(area, "Log", rows or empty, counted(entries[0].id, "action") if entries else "")

        return self._once("log", (area,), draw)

"""The dashboard's usual panels: the header, the detail and the log."""

from dented.core.state.records import Thing
from dented.core.text import counted
from dented.tui.dashboard.odds_worker import ShownOdds
from dented.tui.dashboard.state import DashboardState
from dented.tui.dashboard.views import detail, first_steps, log
from dented.tui.toolkit.boxes import Area, Drawing, boxed
from dented.tui.toolkit.memo import Memo
from dented.tui.toolkit.text import (
    BLANK_LINE,
    SEPARATOR,
    Span,
    StyledLine,
    clip,
    justified,
    on_background,
    paragraph,
)

_MOST_HISTORY_ROWS = 4  # beside the list, where each move of the cursor sends them again


class Panels:
    """Draws the panels. Each box is drawn again only when something that it shows has changed."""

    def __init__(self, state: DashboardState) -> None:
        self._state = state
        self._detail: Memo[object, Drawing] = Memo()
        self._log: Memo[object, Drawing] = Memo()
        self._summary: Memo[object, str] = Memo()

    def header(self, area: Area) -> Drawing:
        """Draw the top bar: the session, scene and round, and whether it is being saved."""
        state = self._state
        left = _whereabouts(state, area.width)
        if summary := self._summary.get(
            state.revision, lambda: state.game.display.scene_summary(state.world)
        ):
            left += [SEPARATOR, (summary, "tag")]
        right = _warnings(self._state, area.width)
        return Drawing(area, [on_background(justified(left, right, area.width), "bar")])

    def detail(self, area: Area) -> Drawing:
        """Draw the selected thing's detail, or the odds while a question is shown."""
        state = self._state
        if state.odds.shown:
            return _odds_box(state.odds.shown, area)
        thing = state.objects.selected
        key = (state.revision, area, thing.id if thing else None)
        return self._detail.get(key, lambda: _detail_box(state, thing, area))

    def log(self, area: Area) -> Drawing:
        """Draw the end of the log."""
        state = self._state
        return self._log.get((state.revision, area), lambda: _log_box(state, area))


def detail_and_history(
    state: DashboardState, thing: Thing, width: int, height: int, *, with_texts: bool = False
) -> list[StyledLine]:
    """Draw a thing's detail, then enough of its history to fill `height` rows."""
    rows = detail.detail(state.game, state.world, thing, width)
    if with_texts:
        for heading, text in state.game.display.texts(state.world, thing):
            rows += [BLANK_LINE, *paragraph(heading, width, "title")]
            rows += paragraph(text, width) if text else []
    room = height - len(rows) - 2  # the history starts with a gap and a heading
    if not with_texts:
        room = min(room, _MOST_HISTORY_ROWS)
    if room > 0:
        entries = state.session.store.log.about(thing.id, room)
        rows += detail.history(state.game, thing.id, entries, width, room)
    return rows


def _whereabouts(state: DashboardState, width: int) -> list[Span]:
    scene = state.world.scene
    spans = [
        (" Dented  " if width >= 70 else " ", "heading"),
        (clip(state.name, width // 4), "title"),
        SEPARATOR,
        (clip(scene.name, width // 4), "text"),
    ]
    if scene.round:
        spans += [SEPARATOR, (f"Round {scene.round}", "key")]
    game_name = state.game.title if width >= 100 else state.game.id
    if game_name != state.name:
        spans += [SEPARATOR, (game_name, "muted")]
    return spans


def _warnings(state: DashboardState, width: int) -> list[Span]:
    world = state.world
    spans = []
    if world.presented.id != world.scene.id:
        presented = clip(world.presented.name, width // 8)
        spans.append((f" players see {presented} ", "warn"))
    if not state.session.store.on_disk:
        spans.append((" demo, not saved ", "muted"))
    elif state.has_disk_trouble:
        spans.append((" NOT SAVING ", "bad bold"))
    else:
        spans.append((" ✓ saved ", "good"))
    return spans


def _odds_box(shown: ShownOdds, area: Area) -> Drawing:
    question, job = shown
    if job.result:
        rows = detail.odds_chart(question, job.result, area.inner_width)
    elif job.refusal:
        rows = paragraph(job.refusal, area.inner_width, "bad")
    else:
        rows = paragraph("Working it out…", area.inner_width, "muted")
    return boxed(area, f"Chance to be {question.goal}", rows, active=True)


def _detail_box(state: DashboardState, thing: Thing | None, area: Area) -> Drawing:
    if thing is None:
        about_game = f"{state.game.title}: {state.game.summary}."
        return boxed(area, "Detail", paragraph(about_game, area.inner_width, "muted"))
    rows = detail_and_history(state, thing, area.inner_width, area.inner_height)
    foot = f"{state.keymap.label('detail')} more" if len(rows) > area.inner_height else ""
    return boxed(area, state.world.label(thing), rows, foot)


def _log_box(state: DashboardState, area: Area) -> Drawing:
    entries = state.session.store.log.tail(area.inner_height)
    if not entries:
        rows = paragraph("Each action appears here with its sum.", area.inner_width, "muted")
        ready = first_steps.ready_creatures(state.game, state.keymap, area.inner_width)
        return boxed(area, "Log", [*rows, BLANK_LINE, *ready])
    rows = log.tail(state.game, entries, area.inner_width, area.inner_height, state.keymap.label("log"))
    return boxed(area, "Log", rows, counted(entries[0].action, "action"))

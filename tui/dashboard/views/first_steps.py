"""Draws what an empty scene shows: the keys to try, and where ready creatures come from."""

from dented.content.packs import discovery
from dented.content.packs.model import BESTIARY, BESTIARY_RULES, EXAMPLES
from dented.core.rules.interface import Game
from dented.core.state.records import Thing
from dented.tui.keymap import Keymap
from dented.tui.toolkit.text import BLANK_LINE, StyledLine, paragraph, wrap


def keys_to_try(game: Game[Thing], keymap: Keymap, width: int) -> list[StyledLine]:
    """Say which keys to try, in place of an empty list."""
    steps = [
        (keymap.label("add"), "adds a thing: try door, then Enter."),
        ("12", "and Enter deals it 12 damage."),
    ]
    if creature_keys := game.examples.get("creature"):
        steps.append((keymap.label("add"), f"adds people too: creature {creature_keys}"))
    steps.append((keymap.label("undo"), "undoes anything."))
    steps.append((keymap.label("help"), "shows the keys that play a fight."))
    rows = [*paragraph("Nothing here yet.", width, "title"), BLANK_LINE]
    for key, text in steps:
        rows += wrap([(f" {key:>3} ", "key"), (text, "text")], width - 1, indent=5)
    return rows


def ready_creatures(game: Game[Thing], keymap: Keymap, width: int) -> list[StyledLine]:
    """Say how to install the bestiary and the example pack, or how to use them once they are installed."""
    installed = {path.stem for path in discovery.installed_paths()}
    rows = []
    offers = {example.id: "A ready party and foes" for example in EXAMPLES if example.rules == game.id}
    if game.id == BESTIARY_RULES:
        offers = {BESTIARY: "Every Pathfinder creature", **offers}
    for pack_id, what in offers.items():
        if pack_id not in installed:
            how = [("in a shell, run ", "muted"), (f"dented pack add {pack_id}", "key")]
        elif pack_id == BESTIARY:
            how = [("press ", "muted"), (keymap.label("add"), "key"), (" and type its name", "muted")]
        else:
            how = [("type ", "muted"), (f"{keymap.label('command')}load", "key"), (" and a space", "muted")]
        rows += wrap([(f" {what}: ", "text"), *how], width - 1, indent=3)
    return rows

"""Bars and pips, which show how much of something is left."""

from dented.core.rules.interface import Gauge
from dented.tui.toolkit.text import StyledLine

THIN = "━─"
THICK = "█░"


def bar(now: int, most: int, width: int, tone: str, *, mark: int = 0, glyphs: str = THIN) -> StyledLine:
    """Draw a bar, with a tick at `mark`. It is empty only at nothing, and full only at `most`."""
    if not most:
        return ((" " * width, "text"),)
    fewest_filled = min(now, 1)
    most_filled = width - 1 if now < most else width
    filled = max(fewest_filled, min(most_filled, round(width * now / most)))
    text = glyphs[0] * filled + glyphs[1] * (width - filled)
    if mark and width > 2:
        tick = min(width - 1, width * mark // most)
        text = f"{text[:tick]}┃{text[tick + 1 :]}"
    return ((text[:filled], tone), (text[filled:], "border"))


def bar_tone(gauge: Gauge, tone: str) -> str:
    """Return the colour of a thing's bar: its state's, or a warning once it is half-way to breaking."""
    is_half_way = 2 * gauge.now <= gauge.most + gauge.mark
    if tone == "good" and is_half_way and not gauge.pip_unit:
        return "warn"
    return tone


def pips(now: int, most: int, room: int) -> str:
    """Draw a dot for each point, or give the figures if there are more points than `room`."""
    if most > room:
        return f"{now}/{most}"
    return "●" * now + "○" * (most - now)

"""Shortens the style (SGR) codes that Textual writes, which restate the whole style for each run of text."""

import re
from functools import lru_cache

from msgspec import Struct

# A change of style, or a move of the cursor with the needless newline that Textual puts before it.
_STYLE_OR_MOVE = re.compile(r"\x1b\[([0-9;]*)m|\n?(\x1b\[[0-9]+;[0-9]+H)")
_CODE = re.compile(r"[34]8;5;[0-9]+|[34]8;2(?:;[0-9]+){3}|[0-9]+")
_OFF_CODES = {"1": "22", "2": "22", "7": "27", "9": "29"}  # for bold, dim, reverse and strike
_RESET = "0"
_DEFAULT_FOREGROUND = "39"
_DEFAULT_BACKGROUND = "49"


class _Style(Struct, frozen=True):
    """The codes of a style, sorted by what they set."""

    attributes: set[str]
    foreground: str
    background: str


def shortened(data: str) -> str:
    """Return output that draws the same picture, sending only what differs from one style to the next."""
    output = []
    sent = _RESET
    wanted = _RESET
    # `split` gives text, style and move in turn. The last text has no style or move, so it is given some.
    pieces = [*_STYLE_OR_MOVE.split(data), None, None]
    for text, style, move in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        if text:
            if wanted != sent:
                output.append(_transition(sent, wanted))
                sent = wanted
            output.append(text)
        if move:
            output.append(move)
        if style is not None:
            wanted = _combined(wanted, style)
    if sent != _RESET:
        output.append(_transition(sent, _RESET))
    return "".join(output)


def _combined(present: str, added: str) -> str:
    """Return the style that results from sending one after another."""
    if added in ("", _RESET):
        return _RESET
    if present == _RESET:
        return added
    return f"{present};{added}"


def _parse(style: str) -> _Style:
    attributes = set()
    foreground = _DEFAULT_FOREGROUND
    background = _DEFAULT_BACKGROUND
    for code in _CODE.findall(style):
        if len(code) == 1:
            attributes.add(code)
        elif code.startswith(("3", "9")):
            foreground = code
        else:
            background = code
    return _Style(attributes - {_RESET}, foreground, background)


@lru_cache(maxsize=1024)
def _transition(old_codes: str, new_codes: str) -> str:
    """Return a short sequence that turns one style into another."""
    if new_codes == _RESET:
        return f"\x1b[{_RESET}m"
    old = _parse(old_codes)
    new = _parse(new_codes)
    off = {_OFF_CODES.get(attribute, _RESET) for attribute in old.attributes - new.attributes}
    if _RESET in off:
        return f"\x1b[{_RESET};{new_codes}m"
    # One code ends both bold and dim, so whichever should stay is sent again.
    ended = {attribute for attribute in new.attributes if _OFF_CODES.get(attribute) in off}
    on = (new.attributes - old.attributes) | ended
    codes = sorted(off) + sorted(on)
    if new.foreground != old.foreground:
        codes.append(new.foreground)
    if new.background != old.background:
        codes.append(new.background)
    return f"\x1b[{';'.join(codes)}m" if codes else ""

"""Shortens what Textual writes. It resets and restates the whole style for each run of text."""

import re
from functools import lru_cache

_TOKEN = re.compile(r"\x1b\[([0-9;]*)m|\n?(\x1b\[[0-9]+;[0-9]+H)")
_CODE = re.compile(r"[34]8;5;[0-9]+|[34]8;2(?:;[0-9]+){3}|[0-9]+")
_OFF = {"1": "22", "2": "22", "7": "27", "9": "29"}
_RESET = "0"


def _parts(style: str) -> tuple[set[str], str, str]:
    """Its attributes, foreground and background."""
    marks, front, back = set(), "39", "49"
    for code in _CODE.findall(style):
        if len(code) == 1:
            marks.add(code)
        elif code[0] in "39":
            front = code
        else:
            back = code
    return marks - {_RESET}, front, back


@lru_cache(maxsize=1024)
def _change(old: str, new: str) -> str:
    (old_marks, *old_colours), (marks, *colours) = _parts(old), _parts(new)
    off = {_OFF.get(mark, _RESET) for mark in old_marks - marks}
    if new == _RESET or _RESET in off:
        return f"\x1b[{_RESET}m" if new == _RESET else f"\x1b[{_RESET};{new}m"
    on = {mark for mark in marks if mark not in old_marks or _OFF.get(mark) in off}
    codes = [*sorted(off), *sorted(on), *(c for c, was in zip(colours, old_colours, strict=True) if c != was)]
    return f"\x1b[{';'.join(codes)}m" if codes else ""


def shortened(data: str) -> str:
    """The same picture, sending only what differs from one style to the next."""
    out, sent, wanted = [], _RESET, _RESET
    pieces = [*_TOKEN.split(data), _RESET, None]
    for text, style, move in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        if text and wanted != sent:
            out.append(_change(sent, wanted))
            sent = wanted
        out += (text or "", move or "")
        if style is not None:
            wanted = _RESET if style in ("", _RESET) else style if wanted == _RESET else f"{wanted};{style}"
    return "".join(out) + (_change(sent, _RESET) if sent != _RESET else "")

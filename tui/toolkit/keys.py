"""The keys that mean the same on every page: those that cancel, and those that step through a list."""

CANCEL = ("escape", "ctrl+c")
UNESCAPE = "unescape"  # the Escape before this was the first byte of a key that a slow link split
# Starts the name of a key that came straight after an Escape, which is also how Alt and that key arrive.
ESCAPE_OR_ALT = "escape+"
TAB_STEPS = {"tab": 1, "shift+tab": -1}
ALL_THE_WAY = 1 << 40  # a step that is longer than any list


def step_for(
    key: str, *, page: int = 10, ends: bool = False, letters: bool = False, tabs: bool = False
) -> int:
    """Return how many rows a key moves down a list, or 0 if it is not a key that moves.

    Arrows, PgUp and PgDn always move. `ends` adds Home and End, `letters` adds j and k, and `tabs`
    adds Tab and Shift+Tab.
    """
    steps = {"up": -1, "down": 1, "pageup": -page, "pagedown": page}
    if ends:
        steps |= {"home": -ALL_THE_WAY, "end": ALL_THE_WAY}
    if letters:
        steps |= {"k": -1, "j": 1}
    if tabs:
        steps |= TAB_STEPS
    return steps.get(key, 0)

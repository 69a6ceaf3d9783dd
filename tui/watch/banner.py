"""Letters five rows high, for the one name that must be read from across a table."""

import unicodedata

HEIGHT = 5
_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-'."
# Each letter's five rows lie one under another, with a space between letters.
_SHEETS = (
    """
    .#. ##. .## ##. ### ### .### #.# ### ..# #.# #.. #...# #..# .##. ##. .##. ##. .## ###
    #.# #.# #.. #.# #.. #.. #... #.# .#. ..# #.# #.. ##.## ##.# #..# #.# #..# #.# #.. .#.
    ### ##. #.. #.# ##. ##. #.## ### .#. ..# ##. #.. #.#.# #.## #..# ##. #..# ##. .#. .#.
    #.# #.# #.. #.# #.. #.. #..# #.# .#. #.# #.# #.. #...# #..# #..# #.. #.#. #.# ..# .#.
    #.# ##. .## ##. ### #.. .### #.# ### .#. #.# ### #...# #..# .##. #.. .#.# #.# ##. .#.
    """,
    """
    #.# #.# #...# #.# #.# ### ### .#. ### ### #.# ### ### ### ### ### .. # .
    #.# #.# #...# #.# #.# ..# #.# ##. ..# ..# #.# #.. #.. ..# #.# #.# .. # .
    #.# #.# #.#.# .#. .#. .#. #.# .#. ### .## ### ### ### ..# ### ### ## . .
    #.# #.# ##.## #.# .#. #.. #.# .#. #.. ..# ..# ..# #.# ..# #.# ..# .. . .
    ### .#. #...# #.# .#. ### ### ### ### ### ..# ### ### ..# ### ### .. . #
    """,
)


def _read_font() -> dict[str, tuple[str, ...]]:
    """Return the rows of each letter."""
    shapes: list[tuple[str, ...]] = []
    for sheet in _SHEETS:
        rows = [row.split() for row in sheet.strip().split("\n")]
        shapes += zip(*rows, strict=True)
    font = dict(zip(_LETTERS, shapes, strict=True))
    font[" "] = (".",) * HEIGHT
    return font


_FONT = _read_font()


def large(text: str, width: int) -> list[str]:
    """Draw text in large letters, or return nothing if it cannot fit or has a letter that the font lacks."""
    letters = [char for char in unicodedata.normalize("NFD", text.upper()) if not unicodedata.combining(char)]
    if not all(letter in _FONT for letter in letters):
        return []
    rows = [".".join(_FONT[letter][y] for letter in letters) for y in range(HEIGHT)]
    scale = min(2, width // max(1, len(rows[0])))
    if not scale:
        return []
    return [row.replace("#", "█" * scale).replace(".", " " * scale) for row in rows]

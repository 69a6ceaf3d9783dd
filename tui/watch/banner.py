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
_SHAPES = [
    shape
    for sheet in _SHEETS
    for shape in zip(*(row.split() for row in sheet.strip().split("\n")), strict=True)
]
_FONT = dict(zip(_LETTERS, _SHAPES, strict=True)) | {" ": (".",) * HEIGHT}


def large(text: str, width: int) -> list[str]:
    """The text as wide as fits. Nothing if it cannot fit, or has a letter that is not drawn here."""
    letters = [char for char in unicodedata.normalize("NFD", text.upper()) if not unicodedata.combining(char)]
    if not all(char in _FONT for char in letters):
        return []
    rows = [".".join(_FONT[char][y] for char in letters) for y in range(HEIGHT)]
    scale = min(2, width // max(1, len(rows[0])))
    return [row.replace("#", "█" * scale).replace(".", " " * scale) for row in rows] if scale else []

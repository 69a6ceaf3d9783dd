"""Long runs of keys, as a hurried GM might type them."""

import sys
from random import Random

from tests.support.dashboard import keys_of

BYTES = {
    "enter": "\r",
    "escape": "\x1b",
    "backspace": "\x7f",
    "tab": "\t",
    "ctrl+c": "\x03",
    "ctrl+w": "\x17",
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
}
# The real command, but with dice that repeat.
SEEDED = (
    sys.executable,
    "-c",
    "import random, sys; from dented.tui.dashboard.modes import mode; from dented.tui.cli.main import main;"
    "mode.Random = lambda: random.Random(1); sys.exit(main())",
)
_PHRASES = (
    "12<enter>", "15<backspace>2<enter>", "7<enter><enter>", "2d6<enter>", "9<escape>", "3<left>1<enter>",
    "<down>", "<down><down>", "<up>", "j", "k", " ", " j j8<tab><down><tab><enter>", "u", "U", "n", "b<enter>",
    "b<tab><enter>", "b6<enter>", "r4<enter>", "h2<enter>", "i9<enter>14<enter><escape>", "/box<enter>",
    "/orc<tab><enter>", "adoor<enter>", "awood<down> x2<enter>", "ad<down><down>o<backspace><enter>",
    "as<down><left><backspace>c<tab><enter>", "a<down>w<ctrl+w><enter>", "mrep<enter>3<enter>",
    "m<down><down><enter><escape>", "mnext<enter><enter>", ":<up><enter>", ":<up><up><down><enter>",
    ":hit d<tab> 4<enter>", "e<down>5<enter><escape>", "f<enter><backspace>1<enter>", "?<down><escape>",
    "lhit<up><escape>", "o2d6<enter>", "d<enter>", "<escape>", "<escape>", "<ctrl+c>", "+2<enter>", "-3<enter>",
    "<right><down>", "<left>", "F4<enter>", "I", "x<down><tab><enter>", "cprone<enter>", "C1<escape>", "9<tab><enter>",
)  # fmt: skip
_AFTER_ALT = ("b", "f", "d", "backspace", "left", "right")
_SLIPS = (*"0123456789abejkmnrsu/: ", *BYTES)


def hurried(seed, count=500):
    """Return keys that make up phrases, with slips between and within them. None of them quits."""
    random = Random(seed)
    keys = []
    while len(keys) < count:
        phrase = keys_of(random.choice(_PHRASES))
        if random.random() < 0.2:
            phrase.insert(random.randrange(len(phrase) + 1), random.choice(_SLIPS))
        keys += phrase
        if random.random() < 0.4:
            keys.append("escape")
    # Bunched up, an Escape before one of these is the same bytes as an Alt key, so it is Ctrl+C here.
    keys = keys[:count]
    pairs = zip(keys, [*keys[1:], ""], strict=True)
    return ["ctrl+c" if key == "escape" and following in _AFTER_ALT else key for key, following in pairs]


def sent(keys):
    """Return what a terminal would send for these keys."""
    return "".join(BYTES.get(key, key) for key in keys)

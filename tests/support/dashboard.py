"""The dashboard without a terminal: keys in, text out."""

import re
from random import Random

from dented.core.projections import scene_report
from dented.core.store.store import Store
from dented.tui.dashboard.dashboard import Dashboard
from dented.tui.settings import Settings
from dented.tui.toolkit.text import BLANK_LINE, fit

# A party member with a shield, in pf2e and in tls.
ILSE = ("add creature as Ilse hp=40 pc", "add steel-shield as Shield on ilse")
SHIELDED = ("add creature as Kip def=4 vit=5 pc", "add shield on kip")


def keys_of(text):
    """Split text into keys. Those that are not characters are named in angle brackets: `12<enter>`."""
    return [name or char for name, char in re.findall(r"<([a-z+]+)>|(.)", text)]


def drawn(page):
    """Return the text that a terminal would show."""
    rows = {}
    for area, lines in sorted(page.frame().values(), key=lambda drawing: drawing.area.x):
        for y in range(area.height):
            line = fit(lines[y] if y < len(lines) else BLANK_LINE, area.width)
            rows[area.y + y] = rows.get(area.y + y, "") + "".join(text for text, _ in line)
    return "\n".join(rows[y] for y in sorted(rows))


class HeadlessDashboard(Dashboard):
    """A dashboard with repeatable dice, on a session in which `lines` have been run."""

    def __init__(self, rules, *lines, size=(80, 24), store=None, **settings):
        super().__init__(store or Store.in_memory(rules), "test", Settings(**settings))
        self.window.size = size
        self.context.random = Random(1)
        for line in lines:
            self.state.session.run(line)
        self.state.objects.sync()

    def type(self, text):
        """Press each key of the text, as `keys_of` reads it."""
        for key in keys_of(text):
            self.press(key)
        return self

    @property
    def text(self):
        """What a terminal would show."""
        return drawn(self)

    def __getitem__(self, name):
        """Return a thing as `show --json` gives it."""
        things = scene_report.as_data(self.state.game, self.state.world)["things"]
        (thing,) = [thing for thing in things if thing["name"] == name]
        return thing

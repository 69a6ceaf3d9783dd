"""The dashboard's state machine without a terminal: keys in, text out."""

import re
from random import Random

from dented.core.projections import scene_report
from dented.core.store.store import Store
from dented.tui.dashboard.dashboard import Dashboard
from dented.tui.settings import Settings
from dented.tui.toolkit.text import fit


def keys_of(text):
    """Characters, with other keys named in angle brackets: `12<enter>`."""
    return [named or char for named, char in re.findall(r"<([a-z+]+)>|(.)", text)]


def drawn(screen):
    """What a terminal would show."""
    rows = {}
    for area, lines in sorted(screen.frame().values(), key=lambda panel: panel[0].x):
        for y in range(area.height):
            line = fit(lines[y] if y < len(lines) else (), area.width)
            rows[area.y + y] = rows.get(area.y + y, "") + "".join(text for text, _ in line)
    return "\n".join(rows[y] for y in sorted(rows))


class Board(Dashboard):
    def __init__(self, rules, *lines, size=(80, 24), store=None, **settings):
        super().__init__(store or Store.in_memory(rules), "test", Settings(**settings))
        self.size, self.random = size, Random(1)
        for line in lines:
            self.session.run(line)
        self.roster.sync()

    def type(self, text):
        for key in keys_of(text):
            self.press(key)
        return self

    @property
    def text(self):
        return drawn(self)

    def __getitem__(self, name):
        (thing,) = [t for t in scene_report.as_data(self.game, self.world)["things"] if t["name"] == name]
        return thing

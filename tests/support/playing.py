"""Ways to play a session in a test: in memory, or through the real command."""

import subprocess
import sysconfig
from pathlib import Path
from random import Random

import pytest

from dented.content.catalogue.library import Library
from dented.core.dice.roller import RollPolicy
from dented.core.errors import Refusal
from dented.core.projections import reply, scene_report
from dented.core.session import Session
from dented.core.store.store import Store

DENTED = str(Path(sysconfig.get_path("scripts")) / "dented")


def dented(*words, stdin="", **options):
    return subprocess.run(
        [DENTED, *map(str, words)], input=stdin, capture_output=True, encoding="utf-8", timeout=120, **options
    )


class Table:
    """A session in memory, read the way that `show --json` reads it."""

    def __init__(self, rules, *lines):
        store = Store.in_memory(rules)
        self.session = Session(store, Library(store.game))
        self.random = Random(1)
        self.run(*lines)

    def reply(self, line):
        outcome = self.session.run(line, policy=RollPolicy(self.random))
        return reply.accepted(self.session, outcome, with_data=True)

    def run(self, *lines):
        """The last line's log text."""
        return [self.reply(line)["text"] for line in lines][-1] if lines else ""

    def refused(self, line):
        """The reason, having checked that nothing changed."""
        return str(self.refusal(line))

    def refusal(self, line):
        before = (self.state, self.session.store.revision)
        with pytest.raises(Refusal) as caught:
            self.reply(line)
        assert (self.state, self.session.store.revision) == before
        return caught.value

    @property
    def state(self):
        return scene_report.as_data(self.session.game, self.session.world)

    @property
    def things(self):
        world = self.session.world
        return [thing for root in world.roots() for thing in (root, *world.gear(root))]

    def find(self, path):
        owner, _, name = path.rpartition(".")
        return [t for t in self.state["things"] if (t["owner"] or "", t["name"]) == (owner, name)]

    def __getitem__(self, path):
        (thing,) = self.find(path)
        return thing

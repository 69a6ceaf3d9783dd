"""A new game is one folder of rules and one pack. Nothing else has to change."""

import os
import shutil
import sys
from pathlib import Path

from tests.support.pty import Pty

ROOT = Path(__file__).parents[2]
RULES = """
from dented.core.commands.damage_syntax import hittable, read_damage
from dented.core.commands.verb import Verb
from dented.core.state.records import Thing
from dented.core.dice.roller import Throw
from dented.core.rules.interface import Game, Gauge
from dented.core.option_types import COUNT, Option

class Item(Thing, frozen=True):
    grit: int = 0
    most: int = 0

def hit(play, args):
    aims = hittable(play, args.aims(play))
    amount = sum(play.dice.total(a.dice, "Damage")[0] for a in read_damage(args, ()))
    for thing, _ in aims:
        play.report(thing.but(grit=max(0, thing.grit - amount)), f"loses {amount} grit")

class Toy(Game):
    id, title, summary, thing_type = "toy", "Toy", "Grit", Item
    kinds, examples, demo = ("object",), {"object": "grit=3"}, ()
    keys, material_keys, tables, conditions = {"grit": Option(COUNT, "Grit")}, {}, {}, {}
    tones, initiative = {"sound": "good", "spent": "gone"}, Throw("", 6)
    verbs = (Verb("hit", "Damage", "T DAMAGE", "Wear it down", "hit urn 1", hit),)

    def configure(self, thing, keys, shelf, *, new): return thing.but(grit=keys["grit"], most=keys["grit"])
    def template(self, thing): return {"grit": thing.most}
    def fields(self, thing): return {"grit": thing.grit}
    def state(self, thing): return "sound" if thing.grit else "spent"
    def gauge(self, thing): return Gauge("Grit", thing.grit, thing.most, f"{thing.grit}/{thing.most}")
    def brief(self, thing): return str(thing.grit)

GAME = Toy()
"""


def test_a_third_game_plays_in_the_dashboard(tmp_path):
    copy = tmp_path / "dented"
    for folder in ("core", "content", "tui"):
        shutil.copytree(ROOT / folder, copy / folder)
    (copy / "core" / "rules" / "toy").mkdir()
    (copy / "core" / "rules" / "toy" / "__init__.py").write_text(RULES)
    (copy / "content" / "builtin" / "toy.toml").write_text(
        '[pack]\nid = "toy"\nrules = "toy"\n[items.urn]\ngrit = 7\n'
    )
    command = (sys.executable, "-c", "from dented.tui.cli.main import main; main()")
    with Pty(
        "play", "new", "--rules", "toy", command=command, env={"PYTHONPATH": os.fspath(tmp_path)}
    ) as game:
        game.shows("Nothing here yet").type("aurn\r2\r").shows("5/7")
        game.type(":init 3\rn9\r").shows("Round 1", "SPENT")
        game.type("u").shows("5/7", "Sound")

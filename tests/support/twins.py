"""Two evenings that the players cannot tell apart: one plain, and one full of secrets."""

from contextlib import suppress
from random import Random

from dented.core import turns
from dented.core.errors import Refusal
from dented.core.projections import player_view
from tests.support.playing import Table

# Each # is a secret number, so large that no blow here changes a state by it.
_CAST = {
    "pf2e": (
        "add creature as Ilse hp=60 ac=18 pc",
        "add steel-shield on ilse",
        "add creature as Nix hp=40 ac=16 pc",
        "add creature x2 as Orc hp=# ac=#",
        "add shield as Targe on orc1 hardness=# hp=#",
        "add object as Door hardness=# hp=#",
    ),
    "tls": (
        "add creature as Ilse def=9 vit=6 pc",
        "add shield on ilse bonus=2",
        "add creature as Nix def=8 vit=5 pc",
        "add creature x2 as Orc def=# vit=3",
        "add object as Targe on orc1 def=#",
        "add object as Door def=#",
    ),
}
_BODY = {"pf2e": "hp=#", "tls": "def=#"}
_CREATURE = {"pf2e": "hp=#", "tls": "def=# vit=3"}
_OBJECT = {"pf2e": "hardness=# hp=#", "tls": "def=#"}
_SEEN = (
    "hit FOE 9", "hit FOE 2d6", "hit PC 1d6", "hit orc*,door 4", "attack FOE +3 5", "heal orc1 3", "heal PC 2",
    "repair door 2", "break door", "set orc2 state=dead", "set orc2 state=up", "cond PC marked rounds=2",
    "next", "next", "next", "next", "init orc1 11", "init nix 14", "move ilse after orc2", "raise ilse",
    "give targe orc2", "drop targe", "give ilse.shield nix", 'rename door "Door Frame"', "hide orc2", "reveal orc2",
    "hit FOE 3|undo", "hit PC 3|undo|redo", "hit PC 1d6|reroll 2", "hit FOE 5|amend 1 hit ilse 2",
    "end|init ilse 15|init orc* 12",
)  # fmt: skip
_UNSEEN = (
    "note #", "note on FOE #", "note on PC #", "set orc1 max_BODY|set orc1 BODY", "set orc1 impervious=no",
    "set orc1 resist=RESIST", "hit zombie 7", "hit zombie 2d6|reroll 1,2", "hit ztrap 3|amend 1 hit zombie 4",
    "init zombie INIT", "init ztrap INIT", "break ztrap", "cond zombie dazed rounds=1", "drop zword",
    "give zword ilse", "give zword orc1", "give zword zombie", "hit ilse 5|undo", "reveal zombie|undo",
    "add hazard as Zpit OBJECT", "remove zpit", 'rename ztrap "Ztrap #"', "move zombie before ilse",
    "scene zcrypt|add creature as Zlich CREATURE|init zlich* 9|hit zlich* 3|scene main",
)  # fmt: skip
_SECRET_CAST = (
    "add creature as Zombie CREATURE hidden",
    "add object as Zword on zombie OBJECT",
    "add hazard as Ztrap OBJECT",
    "init zombie 13",
    "scene new zcrypt",
    "scene main",
)


def seen(table):
    session = table.session
    return player_view.view(session.game, session.world, session.store.log.public())


class Twins:
    def __init__(self, rules, seed, plain=None, secret=None):
        self.rules, self.random = rules, Random(seed)
        self.plain, self.secret = plain or Table(rules), secret or Table(rules)
        for line in (*_CAST[rules], "init ilse 15", "init orc* 12"):
            self.plain.run(self._numbered(line))
            self.secret.run(self._numbered(line))
        self.secret.run(*(self._numbered(self._filled(line)) for line in _SECRET_CAST))

    def _numbered(self, line):
        return line.replace("#", str(self.random.randrange(100_000, 110_000)))

    def _filled(self, shape):
        choice = self.random.choice
        words = {
            "FOE": choice(["orc1", "orc2", "door"]),
            "PC": choice(["ilse", "nix"]),
            "INIT": choice(["1", "12", "13", "30"]),
            "BODY": _BODY[self.rules],
            "CREATURE": _CREATURE[self.rules],
            "OBJECT": _OBJECT[self.rules],
            "RESIST": "fire:3" if self.rules == "pf2e" else "burn:partial",
        }
        for word, text in words.items():
            shape = shape.replace(word, text)
        return shape

    def _play(self, table, lines, dice):
        """As far as the first refusal."""
        with suppress(Refusal):
            for line in lines.split("|"):
                table.random = Random(dice)
                table.run(line)
                while line == "next" and (actor := turns.current(table.session.world)) and actor.hidden:
                    if all(t.hidden or table.session.game.is_out(t) for t in self._order(table)):
                        return
                    table.run("next")

    def _order(self, table):
        return turns.order(table.session.game, table.session.world)

    def keep_a_secret(self, *, slips=True):
        """A slip is in sight until it is undone."""
        shape = self.random.choice([shape for shape in _UNSEEN if slips or not shape.endswith("undo")])
        lines = self._numbered(self._filled(shape))
        self._play(self.secret, lines, 0)
        return lines

    def act_in_sight(self):
        lines, dice = self._filled(self.random.choice(_SEEN)), self.random.random()
        self._play(self.plain, lines, dice)
        self._play(self.secret, lines, dice)
        return lines

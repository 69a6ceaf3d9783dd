"""Random but plausible command lines, for property tests."""

from hypothesis import strategies as st

CAST = {
    "pf2e": (
        "add creature as Ilse hp=30 ac=18 pc resist=physical:2",
        "add steel-shield on ilse rune=minor",
        "add chain-mail on ilse bonus=4",
        "add creature x2 as Orc hp=15 ac=14 weak=fire:3",
        "add creature as Idol construct hardness=3 hp=20 ac=16 broken_ac=12",
        "add spinning-blade-pillar as Pillar",
        "add wood-door as Door",
        "init ilse 15",
        "init orc* 12",
    ),
    "tls": (
        "add creature as Ilse def=5 vit=4 pc resist=burn:partial atk=2 fort=1",
        "add shield on ilse bonus=2",
        "add heavy-armor on ilse bonus=3 durable",
        "add creature x2 as Orc def=4 vit=2",
        "add barrier on orc1 points=5",
        "add handheld-tech as Idol complex",
        "add hazard as Pillar def=9",
        "add basic-door as Door cover=full",
        "init ilse 15",
        "init orc* 12",
    ),
}
_SHARED = (
    *("hit T D",) * 4, "attack T +4 D", "attack T 17 D", "break T", "repair T N", "heal T N", "raise T", "lower T",
    "next", "next", "delay", "end", "init T N", "init T +2", "move T before T", "move T after T", "undo", "redo",
    "rewind N", "reroll 2", "reroll", "amend 2 hit T D", "amend 1 remove T", "cond T prone", "cond T marked 2 rounds=1",
    "uncond T prone", "rename T Crate", "give T T", "drop T", "remove T", "hide T", "reveal T", "set T pc=yes",
    "set T pc=no", "set T state=broken", "set T state=dead", "set T state=up", "note on T careful", "note later",
    "scene new crypt", "scene main", "scene crypt", "present", "add wood x2 as Crate", "add wood on T",
)  # fmt: skip
_OWN = {
    "pf2e": (
        "block T D", "block T", "block T D for T", "hit T:s,T:cf D", "hit T D crit", "persist T D", "destroy T",
        "repair T success rank=expert", "repair T check=N", "cond T frightened 2", "cond T dying N", "set T hp=N",
        "set T max_hp=N", "set T rune=lesser", "set T bt=none", "set T material=silver", "set T hp=none",
        "set T construct=yes", "add shield-spell on T", "set T temp_hp=N", "set T state=intact",
        "cond T drained N", "cond T petrified", "cond T stunned N", "cond T bless", "cond T dying -1", "uncond T all",
        "cond T dazzled through=T", "cond T grabbed rounds=N", "cond T haste by=T", "cond party doomed +1",
        "stabilize T", "treat T check=N", "rest T", "wait N minutes", "set T hp=-N", "set T troop=yes",
        'set T regeneration="3 (fire)"', "set T fast_healing=N", "set T traits=undead,swarm", "set T level=N",
        'set T strikes="jaws +9 D rend=same plus Grab; claw +7 1d4 s agile corrosive"', "strike T T", "strike T.claw T",
        "hit T D dc=15", "set T ref=N", "check T ref dc=N", "set T elite", "set T weak", "set T adjust=none",
        "attack T +4 D rend=break off-guard", "add wall-of-ice rank=7 as Crate", "init foes",
        "hit foes D 2 persistent bleed silver", "attack T +9 D 1 splash fatal=d12", "hit T D by=T death",
    ),
    "tls": (
        "shatter T D", "wound T major", "reset T", "use T", "hit T N vit", "hit T D nonlethal", "repair T",
        "set T def=N", "set T max_def=N", "set T vit=N", "set T max_vit=N", "set T fragile=yes", "set T cover=full",
        "set T state=full", "set T supply=d4", "set T max_supply=d6", "set T inches=2", "set T material=ice",
        "set T bonus=N", "set T points=N", "set T stowed=yes", "strike T T", "strike T T unarmed", "set T atk=N",
        "add ranged-weapon on T supply=d4 deals=burn", "strike T.ranged T cover=partial", "refill T", "cover T T",
        "cover T none", "wound T minor puncture", "wound T major fracture", "wound T last burn", "dress T", "rest T",
        "heal T minor", "stabilize T", "cond T shaken", "cond T bleeding +1", "cond T asphyxiating", "uncond T all",
        "cond T immobilized", "set T fort=N", "set T size=huge", "check T +N target=8", "hit T D 1 vit cold",
        "attack T +2 D vs=+3 surprise", "set T stress_at=N", "set T single_shot", "set T supply=empty",
    ),
}  # fmt: skip
TARGETS = (
    "ilse",
    "ilse",
    "ilse.shield",
    "ilse.armor",
    "orc1",
    "orc2",
    "orc*",
    "idol",
    "pillar",
    "panel",
    "door",
    "crate*",
)
_DAMAGE = {"pf2e": ("7", "13 slashing", "4 fire 9 b", "2d6+3", "40"), "tls": ("3", "9 burn", "2d6", "25")}


def made_line(choose, rules, more_shapes=()):
    """A line, given a function that chooses one of a sequence."""
    fillers = {"T": TARGETS, "D": _DAMAGE[rules], "N": ("0", "1", "3", "12", "25")}
    shape = choose((*_SHARED, *_OWN[rules], *more_shapes))
    return "".join(choose(fillers[char]) if char in fillers else char for char in shape)


@st.composite
def line(draw, rules):
    return made_line(lambda options: draw(st.sampled_from(options)), rules)


def scripts(most=30):
    """A game, and lines to play after its cast."""
    return st.sampled_from(sorted(CAST)).flatmap(
        lambda rules: st.tuples(st.just(rules), st.lists(line(rules), min_size=most // 3, max_size=most))
    )

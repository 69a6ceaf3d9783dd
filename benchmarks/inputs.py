"""Seeded campaigns, packs and files to import, of any size."""

import json
from pathlib import Path
from random import Random

WORDS = (
    *("ash", "bone", "cellar", "dusk", "ember", "frost", "gilded", "harbor"),
    *("iron", "jade", "keep", "lantern", "moss", "north", "oak", "pale"),
    *("quarry", "rust", "salt", "tower", "umber", "vault", "willow", "yew"),
)
PARTY = (
    "add creature x4 as Hero hp=900000 ac=20 level=5 fort=9 ref=8 will=10 deals=slashing pc",
    *(f"add {gear} on hero*" for gear in ("sturdy-shield-minor hp=90000", "chain-mail", "longsword")),
)
PARTY_CONDITIONS = ("cond hero1,hero2 sickened 1", "cond party bless rounds=99", "cond hero3 prone")
NOUNS = ("door", "gate", "crate", "altar", "cart", "hatch", "statue", "chest", "winch", "screen")


def title(random: Random) -> str:
    return " ".join([*random.sample(WORDS, 2), random.choice(NOUNS)]).title()


def campaign(things: int, actions: int, wolf: str = "wolf") -> list[str]:
    """A party, half of the things in rooms that were left behind, and the rest in one great fight."""
    random = Random(things)
    lines = [*PARTY]
    for room in range(things // 100):
        lines += [f'add wood x50 as "{title(random)}"', f"scene new room{room}"]
    left = things - things // 100 * 50 - 16 - 6 - 10  # the party, the wolves, and room to add more
    horde, guards = min(200, left // 3), min(1000, left // 6)
    lines += [f"add creature x{horde} as Ghoul hp=900000 weak=fire:2 resist=physical:3"]
    lines += [f"add creature x{guards} as Guard hp=900000 ac=18", "add chain-mail on guard*"]
    left -= horde + 2 * guards + 1
    lines += ["add iron-door as Portal", f"add {wolf} x6"]
    for start in range(0, left, 40):
        lines.append(f'add object x{min(40, left - start)} as "{title(random)}" hardness=4 hp=900000')
    lines += ["init hero* +6", "init guard* +2", "init wolf* 40", "next", "present", "note the first clue"]
    lines += [*PARTY_CONDITIONS, "cond ghoul* clumsy 1", "cond wolf* prone"]
    while len(lines) < actions:
        target = random.choice(
            [f"ghoul{random.randint(1, horde)}", f"guard{random.randint(1, guards)}", "hero1"]
        )
        lines.append(random.choice([f"hit {target} 2d6+3 s", f"hit {target} 9 fire", f"heal {target} 4"]))
    return lines


def firefight(things: int) -> list[str]:
    """A These Lucky Stars scene, with a twentieth of the things as armed guards and half in another scene."""
    random = Random(things)
    guards = max(30, things // 20)
    lines = ["add creature x4 as Hero def=900 vit=90 atk=2 fort=1 pc"]
    for index in range((things - 3 * guards - 10) // 40):
        lines.append(f'add furniture x40 as "{title(random)}"')
        if index == things // 80:
            lines.append("scene new hold")
    lines += [f"add creature x{guards} as Guard def=300 vit=9 atk=2 fort=1 init_bonus=1"]
    lines += ["add ranged-weapon as Gun on guard* supply=d8 deals=burn", "add light-armor on guard* bonus=2"]
    return [*lines, "init foes", "next", "wound guard* minor laceration"]


def pack(entries: int) -> str:
    random, text = Random(entries), ['[pack]\nid = "big"\nrules = "pf2e"\n']
    for n in range(entries):
        hardness = random.randint(1, 20)
        text.append(f'[items.e{n}]\nname = "{title(random)}"\nhardness = {hardness}\nhp = {hardness * 4}\n')
    return "\n".join(text)


def foundry_files(folder: Path, count: int) -> None:
    random = Random(count)
    folder.mkdir()
    for n in range(count):
        attributes = {
            "ac": {"value": random.randint(10, 40)},
            "hardness": random.randint(1, 20),
            "hp": {"max": random.randint(10, 200), "details": "Lever Hardness 5; Lever HP 20 (BT 10)"},
            "immunities": [{"type": "critical-hits"}, {"type": "precision"}],
        }
        details = {"level": {"value": n % 20}, "description": " ".join(random.choices(WORDS, k=1200))}
        document = {
            "name": f"{title(random)} {n}",
            "type": "hazard",
            "system": {"attributes": attributes, "details": details},
        }
        (folder / f"{n}.json").write_text(json.dumps(document))

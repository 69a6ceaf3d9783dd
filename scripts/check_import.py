"""Checks that imported Pathfinder NPCs and hazards take damage, save and strike as their Foundry JSON says.

    python scripts/check_import.py json-assets.zip

Each is imported, added to a session in memory and dealt a battery of hits. The expected damage comes from
`import_oracle`, which reads the JSON and shares no code with the importer or the rules. Each also rolls its
saves, its Perception and every Strike, and its texts are searched for markup.
"""

import argparse
import json
import re
import sys
import tempfile
import zipfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from import_oracle import ADJUSTMENTS, Hit, Json, Oracle, UnreadableRule, battery, starting_rules

from dented.content.catalogue.lookup import ReadOnlyLibrary
from dented.content.importers.batch import ImportBatch
from dented.content.importers.output import pack_bytes, write_pack
from dented.content.packs import discovery
from dented.content.packs.validator import check_pack
from dented.core.commands.context import Environment
from dented.core.commands.engine import run_line
from dented.core.dice.roller import RollPolicy
from dented.core.errors import Refusal
from dented.core.rules.pf2e.model import Pf2eThing
from dented.core.state.world import World
from dented.core.store.store import Store

CHECKS = {"fort": "fortitude", "ref": "reflex", "will": "will", "perception": "perception"}
DIE_FACE = 2  # what every damage die rolls
MARKUP = re.compile(r"@\w+\[|@(?:item|actor)\.|\[\[|\]\]|</?[a-z][^<>]*>|&[a-z]+;|PF2E\.|Compendium\.|\]\{")
AMPLE_HP = 100_000  # so that no hit is cut short at 0 HP


def read_actors(path: Path) -> Iterator[Json]:
    """Yield each NPC and hazard in a zip file, a folder or a JSON file."""
    if path.is_dir():
        contents = [file.read_bytes() for file in sorted(path.rglob("*.json"))]
    elif zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            contents = [archive.read(name) for name in sorted(archive.namelist()) if name.endswith(".json")]
    else:
        contents = [path.read_bytes()]
    for content in contents:
        documents = json.loads(content)
        for document in documents if isinstance(documents, list) else [documents]:
            if isinstance(document, dict) and document.get("type") in ("npc", "hazard"):
                yield document


def import_actors(actors: list[Json], folder: Path) -> tuple[ImportBatch, Environment[Any], Store]:
    """Import actors into a pack, each with the id `actor-N`, and open a session that has that pack."""
    batch = ImportBatch()
    file = folder / "actor.json"
    for number, actor in enumerate(actors):
        file.write_text(json.dumps(actor | {"name": f"Actor {number}"}), encoding="utf-8")
        batch.read_file(file)
    write_pack(pack_bytes(batch, "checked", "a check"), folder / "checked.toml", overwrite=True)
    pack = check_pack(folder / "checked.toml")
    for problem in pack.problems:
        print(f"Pack: {problem}")
    store = Store.in_memory("pf2e")
    library = ReadOnlyLibrary(store.game, [discovery.built_in("pf2e"), pack])
    return batch, Environment(store.game, library, RollPolicy()), store


def mismatches(
    oracle: Oracle, hits: list[Hit], entry_id: str, environment: Environment[Any], store: Store
) -> list[str]:
    """Deal each hit to a fresh copy of an entry, and describe those whose damage is not the oracle's."""
    added = run_line(environment, store.world, f"add checked:{entry_id} hp={AMPLE_HP}")
    before = added.world[added.made[0]]
    assert isinstance(before, Pf2eThing)
    found = []
    for hit in hits:
        try:
            target = run_line(environment, added.world, f"hit actor {hit.text}").world[added.made[0]]
        except Refusal as refusal:
            found.append(f"{hit.text}: {refusal}")
            continue
        assert isinstance(target, Pf2eThing) and target.hp is not None
        taken, expected = before.hp - target.hp, oracle.damage(hit)
        if taken != expected:
            found.append(f"{hit.text}: took {taken}, expected {expected}")
    return found


def wrong_checks(
    actor: Json, added: World[Any], environment: Environment[Any], counts: Counter[str]
) -> list[str]:
    """Roll each save and Perception against the DC that it just meets, and against one higher."""
    system = actor["system"]
    found = []
    for key, name in CHECKS.items():
        stored = system.get("saves", {}).get(name, {}).get("value")
        if key == "perception":
            stored = system.get("perception", {}).get("mod")
        if stored is None or (actor["type"] == "hazard" and not stored):
            continue
        try:
            total = 15 + stored + adjustment(actor) + standing_bonus(actor, name)
        except ValueError:
            counts["saves and Perceptions with a formula, not rolled"] += 1
            continue
        counts["saves and Perceptions rolled"] += 1
        for dc, should_succeed in ((total, True), (total + 1, False)):
            line = f"check actor {key} dc={dc} roll=15"
            if has_succeeded(run_line(environment, added, line)) != should_succeed:
                found.append(f"{key} is not {total - 15:+}")
                break
    return found


def adjustment(actor: Json) -> int:
    """Return what elite or weak adds to an actor's checks and to a Strike's first amount."""
    return ADJUSTMENTS.get(actor["system"]["attributes"].get("adjustment"), 0)


def standing_bonus(actor: Json, name: str) -> int:
    """Add up the rules that modify a save or Perception at full HP. Those of one type do not stack."""
    selectors = {name, "all"} if name == "perception" else {name, "all", "saving-throw"}
    by_type: dict[str, list[int]] = {}
    for rule in starting_rules(actor, ("FlatModifier",)):
        selector = rule.get("selector")
        if selectors.intersection(selector if isinstance(selector, list) else [selector]):
            by_type.setdefault(rule.get("type", "untyped"), []).append(int(rule["value"]))
    untyped = sum(by_type.pop("untyped", []))
    return untyped + sum(max(0, *values) + min(0, *values) for values in by_type.values())


def expected_strike(actor: Json, strike: Json) -> tuple[int, int, set[str]]:
    """Give the dice that a hit rolls at once, their damage, and the types of its persistent damage."""
    dice = 0
    amounts = []
    persistent = set()
    for roll in sorted(strike["damageRolls"].values(), key=lambda roll: bool(roll.get("category"))):
        if roll.get("category") == "persistent" or roll["damageType"] == "bleed":
            persistent.add(roll["damageType"])
            continue
        count, amount = dice_and_total(roll["damage"])
        dice += count
        amounts.append(amount if amounts else max(1, amount + adjustment(actor)))
    return dice, sum(amounts), persistent


def wrong_strikes(
    actor: Json, texts: list[str], added: World[Any], environment: Environment[Any], counts: Counter[str]
) -> list[str]:
    """Roll each Strike at the AC that it just hits, and at one higher. Only its name is from the import."""
    strikes = [item["system"] for item in actor.get("items", []) if item["type"] == "melee"]
    if len(texts) < len(strikes):
        return [f"{len(texts)} of {len(strikes)} Strikes imported"]
    found = []
    for strike, text in zip(strikes, texts, strict=False):  # any further ones are made from abilities
        counts["Strikes rolled"] += 1
        name = re.split(r" [+-]\d", text)[0]
        total = 15 + strike["bonus"]["value"] + adjustment(actor)
        dice, damage, persistent = expected_strike(actor, strike)
        splash_dice, splash = expected_splash(strike)
        for ac, should_hit in ((total, True), (total + 1, False)):
            dummy = run_line(environment, added, f"add creature as Dummy hp={AMPLE_HP} ac={ac}")
            rolls = ",".join(["15", *[str(DIE_FACE)] * (dice if should_hit else splash_dice)])
            struck = run_line(environment, dummy.world, f'strike actor."{name}" dummy roll={rolls}')
            target = struck.world[dummy.made[0]]
            assert isinstance(target, Pf2eThing)
            taken = (AMPLE_HP - target.hp, {each.name.split()[-1] for each in target.conditions})
            expected = (damage, persistent) if should_hit else (splash, set())
            if taken != expected:
                found.append(f"{name} against AC {ac}: dealt {taken}, expected {expected}")
            elif has_succeeded(struck) != should_hit:
                found.append(f"{name} is not {total - 15:+}")
    return found


def expected_splash(strike: Json) -> tuple[int, int]:
    """Give the dice and the damage of a Strike's splash, which it deals on a miss too."""
    rolls = [roll["damage"] for roll in strike["damageRolls"].values() if roll.get("category") == "splash"]
    return dice_and_total("+".join(rolls))


def dice_and_total(formula: str) -> tuple[int, int]:
    """Count the dice in a formula such as `2d6 + 3`, and give its total."""
    dice = total = 0
    for number, sides in re.findall(r"([+-]?\d+)(d\d+)?", formula.replace(" ", "")):
        dice += int(number) if sides else 0
        total += int(number) * (DIE_FACE if sides else 1)
    return dice, total


def has_succeeded(outcome: Any) -> bool:
    """Tell whether a command's first check or attack succeeded."""
    return bool(
        next(event.degree for event in outcome.events if hasattr(event, "degree")).endswith("success")
    )


def wrong_stat_block(
    actor: Json, keys: Json, entry_id: str, environment: Environment[Any], store: Store, counts: Counter[str]
) -> list[str]:
    """Describe each check and Strike that is not as the JSON says, and each text that has markup left."""
    found = []
    for ability in (*keys.get("abilities", ()), *keys.get("spells", ())):
        counts["abilities and spells"] += 1
        if markup := MARKUP.search(f"{ability['name']} {ability.get('text', '')}"):
            counts["texts with markup"] += 1
            found.append(f"{ability['name']} has {markup[0]}")
    try:
        added = run_line(environment, store.world, f"add checked:{entry_id}").world
        found += wrong_checks(actor, added, environment, counts)
        found += wrong_strikes(actor, keys.get("strikes", []), added, environment, counts)
    except Refusal as refusal:
        found.append(str(refusal))
    return found


def check(actors: list[Json], most_shown: int, *, with_hits: bool) -> Counter[str]:
    """Check actors, printing each one that is wrong or cannot be checked, and count the results."""
    counts = Counter[str]()
    with tempfile.TemporaryDirectory() as folder:
        batch, environment, store = import_actors(actors, Path(folder))
    for reason in batch.skipped:
        print(f"Skipped: {reason}")
    for number, actor in enumerate(actors):
        counts[f"{actor['type']}s read"] += 1
        draft = batch.entries.get(f"actor-{number}")
        if draft is None:
            counts["wrong"] += 1
            print(f"{actor['name']}: not imported")
            continue
        counts["with a caution"] += bool(draft.cautions)
        hits = []
        try:
            found = wrong_stat_block(actor, draft.keys, f"actor-{number}", environment, store, counts)
            if draft.keys.get("hp", "none") == "none":
                counts["with no HP"] += 1
            elif with_hits:
                oracle = Oracle(actor)
                hits = list(battery(oracle.rare_traits))
                found += mismatches(oracle, hits, f"actor-{number}", environment, store)
        except (UnreadableRule, KeyError, TypeError, ValueError) as error:
            counts["beyond the oracle"] += 1
            print(f"{actor['name']}: not checked ({error!r})")
            continue
        counts["hits dealt"] += len(hits)
        counts["wrong" if found else "right"] += 1
        if found:
            print(f"{actor['name']}: {len(found)} wrong: {'; '.join(found[:most_shown])}")
    return counts


def main() -> int:
    """Run the check. The exit status is 1 if any actor is wrong."""
    parser = argparse.ArgumentParser(description="Compare imported NPCs and hazards with their JSON.")
    parser.add_argument("path", type=Path, help="a zip file or a folder of Foundry's JSON, or one file")
    parser.add_argument("--name", default="", help="check only those whose name contains this")
    parser.add_argument("--show", type=int, default=3, help="the most mismatches to print for each")
    parser.add_argument("--no-hits", action="store_true", help="skip the battery of hits, which is slow")
    arguments = parser.parse_args()
    try:
        actors = [
            actor for actor in read_actors(arguments.path) if arguments.name.lower() in actor["name"].lower()
        ]
    except (OSError, ValueError, zipfile.BadZipFile) as error:
        parser.error(f"{arguments.path} cannot be read: {error}")
    if not actors:
        parser.error(f"{arguments.path} has no such NPCs or hazards")
    counts = check(actors, arguments.show, with_hits=not arguments.no_hits)
    for title in (
        "npcs read",
        "hazards read",
        "with no HP",
        "beyond the oracle",
        "with a caution",
        "hits dealt",
        "saves and Perceptions rolled",
        "saves and Perceptions with a formula, not rolled",
        "Strikes rolled",
        "abilities and spells",
        "texts with markup",
        "right",
        "wrong",
    ):
        print(f"{counts[title]:>9,} {title}")
    return 1 if counts["wrong"] else 0


if __name__ == "__main__":
    sys.exit(main())

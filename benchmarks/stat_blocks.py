"""A Foundry release's zip of 6,000 invented stat blocks."""

import json
import os
import random
import subprocess
import time
import zipfile
from pathlib import Path
from typing import Any

RANDOM = random.Random(1)
WORDS = ["".join(RANDOM.choices("aeioubdgklmnrst", k=RANDOM.randint(2, 9))) for _ in range(2_000)]


def item(kind: str, **system: Any) -> dict[str, Any]:
    """Invent an actor's item, with about 700 characters of text."""
    text = f"<p>{' '.join(RANDOM.choices(WORDS, k=100))} @Damage[2d6[fire]] @Check[reflex|dc:20|basic]</p>"
    name = " ".join(RANDOM.choices(WORDS, k=2)).title()
    return {"_id": kind, "name": name, "type": kind, "system": {"description": {"value": text}, **system}}


def creature(name: str, book: int) -> dict[str, Any]:
    """Invent an NPC with Strikes and abilities. One in three has spells."""
    rolls = {"a": {"damage": "2d8+4", "damageType": "slashing"}}
    items = [item("melee", bonus={"value": 12}, damageRolls=rolls) for _ in range(2)]
    items += [item("action", actionType={"value": "action"}, actions={"value": 2}) for _ in range(7)]
    if RANDOM.randrange(3) == 0:
        items.append(item("spellcastingEntry", spelldc={"dc": 20, "value": 12}))
        place = {"value": "spellcastingEntry"}
        items += [item("spell", level={"value": 2}, location=place) for _ in range(RANDOM.randint(5, 40))]
    publication = {"title": f"Volume {book}", "license": "ORC"}
    system = {
        "attributes": {"ac": {"value": 20}, "hp": {"max": 60}, "speed": {"value": 25}},
        "details": {"level": {"value": RANDOM.randint(-1, 20)}, "publication": publication},
        "saves": {save: {"value": 9} for save in ("fortitude", "reflex", "will")},
        "perception": {"mod": 8},
        "traits": {"value": ["beast", "fire"]},
    }
    return {"name": name, "type": "npc", "system": system, "items": items}


def write_zip(path: Path) -> None:
    """Write 20 books of 300 creatures."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
        for book in range(20):
            names = ["Wolf", *(" ".join(RANDOM.choices(WORDS, k=2)).title() for _ in range(299))]
            file.writestr(f"packs/volume-{book}.json", json.dumps([creature(name, book) for name in names]))


def install(dented: str, home: Path) -> float:
    """Install them as the bestiary, and give the seconds that it took."""
    home.mkdir(exist_ok=True)
    write_zip(home / "json-assets.zip")
    start = time.perf_counter()
    command = [dented, "pack", "add", home / "json-assets.zip"]
    subprocess.run(command, env=os.environ | {"DENTED_HOME": str(home)}, capture_output=True, check=True)
    return time.perf_counter() - start

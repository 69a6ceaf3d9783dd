#!/usr/bin/env python3
"""Measure installing and using a bestiary of 6,000 invented stat blocks. Needs dented and pyte."""

import json
import os
import random
import resource
import subprocess
import tempfile
import time
import zipfile
from statistics import median
from typing import Any

from termbench import DENTED, DOWN, REFERENCE, do, move_and_type, start_up, typical
from terminal import Terminal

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


def write_zip(path: str) -> None:
    """Write 20 books of 300 creatures."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
        for book in range(20):
            names = ["Wolf", *(" ".join(RANDOM.choices(WORDS, k=2)).title() for _ in range(299))]
            file.writestr(f"packs/volume-{book}.json", json.dumps([creature(name, book) for name in names]))


def cursor_moves(env: dict[str, str]) -> None:
    """Move between a dozen stat blocks, beside stock widgets."""
    listing = subprocess.check_output([DENTED, "pack", "show", "bestiary"], env=os.environ | env, text=True)
    ids = [line.split()[0] for line in listing.splitlines() if ": creature" in line]
    do(env, "moves", [f"add {each}" for each in RANDOM.sample(ids, 12)])
    with Terminal([*REFERENCE, "stock"], env) as terminal:
        stock = move_and_type(terminal)[0]
    with Terminal([DENTED, "play", "moves"], env) as terminal:
        terminal.wait_for("Objects")
        moves = [terminal.send(DOWN) for _ in range(11)]
    move = typical(moves)
    most = max(each.size for each in moves) / stock.size
    print(f"cursor move / stock's: time {move.seconds / stock.seconds:.2f}", end=", ")
    print(f"bytes {move.size / stock.size:.2f}, and at most {most:.2f}")


def measure(folder: str) -> None:
    """Print each figure."""
    bare, full = ({"DENTED_HOME": f"{folder}/{name}"} for name in ("bare", "full"))
    write_zip(f"{folder}/assets.zip")
    start = time.perf_counter()
    command = [DENTED, "pack", "add", f"{folder}/assets.zip"]
    report = subprocess.check_output(command, env=os.environ | full, text=True)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    print(f"{report}install: {time.perf_counter() - start:.1f} s, {peak:.0f} MB", flush=True)
    for env in (bare, full):
        do(env, "s", ["add object x3 as Crate hp=9"])
    play = [DENTED, "play", "s"]
    with Terminal(play, full) as terminal:
        terminal.wait_for("Crate 1")
        opening, *keys = (terminal.first_frame(bytes([key])) * 1e3 for key in b"awolf")
        assert "Volume" in terminal.text, terminal.text
        print(f"catalogue: opens in {opening:.0f} ms; a key takes {median(keys):.0f} ms")
        print(f"dashboard with the catalogue open: {terminal.peak_megabytes():.1f} MB")
    print(f"add wolf from the shell: {median(do(full, 'w', ['add wolf']) for _ in range(5)) * 1e3:.0f} ms")
    cursor_moves(full)
    ratio = median(start_up(play, full) / start_up(play, bare) for _ in range(5))
    print(f"start / start without the bestiary: {ratio:.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measure(scratch)

"""Kill a busy dashboard at random moments, and check that the session holds all that had been shown."""

import argparse
import json
import os
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.terminal import Terminal

DENTED = str(Path(sys.executable).parent / "dented")
FULL = 1_000_000


class Result(NamedTuple):
    shown: int  # hits that the killed dashboard had shown
    fault: str


def _do(home: Path, *commands: str) -> "subprocess.CompletedProcess[str]":
    command = [DENTED, "do", "crash", "--rules", "pf2e", "--json", *commands]
    return subprocess.run(
        command, env={**os.environ, "DENTED_HOME": str(home)}, capture_output=True, text=True
    )


def shown_hp(terminal: Terminal) -> list[int]:
    """Every figure for the door's HP that its row was ever sent, even in a line that the kill cut short."""
    text = re.sub(rb"\x1b\[[0-9;]*m", b"", terminal.raw)
    return [int(hp) for hp in re.findall(rb"Door +(\d{6,7})", text)]


def _play_until_killed(home: Path, random: Random) -> list[int]:
    """Most kills land in a stream of hits; some land in start-up, a backup, a lull or quitting."""
    with Terminal([DENTED, "play", "crash"], {"DENTED_HOME": str(home)}, (100, 24)) as terminal:
        moment = random.choice(["hits"] * 6 + ["start", "backup", "lull", "quit"])
        deadline = time.monotonic() + 60
        while moment != "start" and not shown_hp(terminal):
            if time.monotonic() > deadline:
                raise RuntimeError(f"The dashboard never opened: {terminal.raw[-300:]!r}")
            terminal._read(0.01, 0.05)
        end = time.monotonic() + (random.uniform(1.8, 2.2) if moment == "backup" else random.uniform(0, 0.4))
        while time.monotonic() < end:
            os.write(terminal.master, b"1\r" * random.choice([1, 1, 1, 4]))
            terminal._read(pause := random.uniform(0.001, 0.012), pause)
        if moment in ("lull", "quit"):
            os.write(terminal.master, b"q" * (moment == "quit"))
            terminal._read(pause := random.uniform(*(0, 0.12) if moment == "quit" else (1, 1.2)), pause)
        terminal.process.kill()
        terminal.process.wait()
        terminal._read(0.05, 5)
        return shown_hp(terminal)


def _fault(home: Path, shown: list[int]) -> str:
    reply = json.loads(_do(home, "show").stdout)
    if not reply["ok"]:
        return f"it did not open: {reply['error']}"
    hp = reply["state"]["things"][0]["hp"]
    with closing(sqlite3.connect(home / "sessions/crash.dented")) as db:
        verdict = db.execute("PRAGMA integrity_check").fetchone()[0]
        hits = db.execute("SELECT count(*) - 1 FROM log").fetchone()[0]
    if hp > min(shown, default=FULL):
        return f"{min(shown)} HP was shown, but {hp} was saved"
    if hits != FULL - hp:
        return f"the log has {hits} hits, but the door has lost {FULL - hp} HP"
    return "" if verdict == "ok" else str(verdict)


def crash(home: Path, seed: int) -> Result:
    if not (home / "sessions/crash.dented").exists():
        _do(home, f"add object as Door hardness=0 hp={FULL}").check_returncode()
    shown = _play_until_killed(home, Random(seed))
    return Result(max(shown) - min(shown) if shown else 0, _fault(home, shown))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        results = [crash(Path(home), args.seed + n) for n in range(args.kills)]
    faults = [f"kill {n}: {result.fault}" for n, result in enumerate(results, 1) if result.fault]
    shown = sum(result.shown for result in results)
    print(*faults, f"{len(results)} kills, {shown:,} actions shown, {len(faults)} faults", sep="\n")
    return bool(faults) or shown < len(results)  # with few actions shown, little was tested


if __name__ == "__main__":
    sys.exit(main())

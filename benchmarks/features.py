"""Time everything that a user calls, through the dashboard and the shell, at three sizes.

The bestiary of 6,000 stat blocks is installed throughout. It prints the tables in docs/performance.md.
"""

import argparse
import os
import re
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import NamedTuple

import inputs
import stat_blocks
from termbench import DENTED, Env, do, stock_move_seconds
from terminal import Terminal

# Things, logged actions, entries in a TOML pack, files to import.
SIZES = {
    "Evening": (200, 1_000, 100, 50),
    "Campaign": (2_000, 10_000, 1_000, 500),
    "Limit": (20_000, 100_000, 10_000, 5_000),
}
NAMED_KEYS = {
    "↑": "\x1b[A",
    "↓": "\x1b[B",
    "→": "\x1b[C",
    "←": "\x1b[D",
    "⇞": "\x1b[5~",
    "⏎": "\r",
    "⇥": "\t",
}
NAMED_KEYS |= {"⌫": "\x7f", "⎋": "\x03"}
# Keys in brackets only prepare, and are sent together. Each of the others is timed.
FEATURES = {
    "pf2e": {
        "Catalogue: opening": "a[⎋]",
        "Catalogue: searching": "[a]salt gate⌫⌫⌫⌫⌫⌫⌫⌫⌫wolf↓↓[⎋a]wilow[⎋a]level:3[⎋]",
        "Adding a stat block": "[awolf]⏎u",
        "Cursor, pages and folding": "[/wolf1⏎]↓↓↓↑⇞[/hero1⏎]→↓←",
        "A hit by its number, with readings": "[/ghoul3⏎]12⇥⇥⏎",
        "A typed command": ":hit ghoul3 2d6 fi⏎",
        "A misspelt name": ":hit gohul 3[⎋]",
        "Jump by name": "/porta⏎",
        "Jump by a later word": "/door 3[⎋]",
        "Shield Block": "[/hero1⏎]9⏎b⏎",
        "Healing": "+5⏎",
        "Next turn": "nnnnn",
        "Undo and redo": "uuuUUU",
        "A Strike": "[/hero2⏎]x⇥↓[⎋:]strike wolf1 hero2⏎",
        "Conditions": "[/hero2⏎]cfrightened 2⏎C↓[⎋]",
        "Odds": "[/portal⏎]o4d12+9[⎋]",
        "Detail, editor, help and menu": "[/wolf1⏎]d[⎋]e↓[⎋]? [⎋]mrep[⎋]",
        "Initiative": "i[⎋]",
        "Correcting an earlier hit": "[/ghoul3⏎7⏎8⏎]f↓⏎⌫9⏎",
        "Area damage: preview": "[:hit ghoul* ]6d6 fire[⎋]",
        "Area damage on six stat blocks: saving": "[:hit wolf* 12 fire]⏎",
        "Area damage on up to 200: saving": "[:hit ghoul* 12 fire]⏎",
        "Marking every foe": "F⎋",
        "Scene change": "g[main]⏎u",
        "Log: opening and paging": "l⇞⇞↑[⎋]",
        "Log: searching to the start": "[l]first clue[⎋]",
    },
    "tls": {
        "`tls`: a hit, a wound and a turn": "[/guard3⏎]7⏎wminor⏎nn",
        "`tls`: a Strike": "[/hero1⏎]:strike guard1.gun guard27⏎",
    },
}
Rows = Iterator[tuple[str, float]]


def shell(env: Env, *words: object) -> float:
    """Give the milliseconds that a command takes."""
    start = time.perf_counter()
    subprocess.run([DENTED, *map(str, words)], env=os.environ | env, stdout=subprocess.DEVNULL, check=True)
    return 1e3 * (time.perf_counter() - start)


def start(env: Env, command: str) -> float:
    times = []
    for _ in range(5):
        with Terminal([DENTED, command, "pf2e"], env) as terminal:
            times.append(1e3 * terminal.wait_for("Round"))
    return median(times)


def key_times(terminal: Terminal, keys: str) -> list[float]:
    """Give the milliseconds from each timed key to the end of its frame."""
    times = []
    for untimed, key in re.findall(r"\[(.*?)\]|(.)", keys):
        data = "".join(NAMED_KEYS.get(char, char) for char in untimed or key).encode()
        if untimed:
            terminal.send(data, quiet=0.3)
        else:
            times.append(1e3 * terminal.first_frame(data))
    return times


def idle_cpu(terminal: Terminal, seconds: float = 5) -> float:
    def ticks() -> int:
        return sum(map(int, Path(f"/proc/{terminal.process.pid}/stat").read_text().split()[13:15]))

    time.sleep(4)  # past the first backup
    before = ticks()
    time.sleep(seconds)
    return 100 * (ticks() - before) / os.sysconf("SC_CLK_TCK") / seconds


class Run(NamedTuple):
    """One dashboard, taken through all of a game's features."""

    ratios: dict[str, list[float]]  # each timed key of each feature, to stock's cursor move
    idle_cpu: float
    megabytes: float


def play_a_copy(home: Path, rules: str, name: str) -> Run:
    """Time a fresh dashboard on a copy of a session, so that every run pays for each first use."""
    shutil.copy(home / "sessions" / f"{rules}.dented", home / "sessions" / f"{name}.dented")
    stock = 1e3 * stock_move_seconds()
    with Terminal([DENTED, "play", name], {"DENTED_HOME": str(home)}) as terminal:
        terminal.wait_for("Round")
        idle = idle_cpu(terminal)
        ratios = {}
        for feature, keys in FEATURES[rules].items():
            ratios[feature] = [milliseconds / stock for milliseconds in key_times(terminal, keys)]
            if "0-9 hit" not in terminal.text:  # or the next feature's keys would go to the wrong place
                raise RuntimeError(f"{feature} did not end at the list:\n{terminal.text}")
        return Run(ratios, idle, terminal.peak_megabytes())


def dashboard(home: Path, run_count: int) -> Rows:
    """Give each feature's slowest key, where a key's time is its median over some runs."""
    runs = {}
    for rules, features in FEATURES.items():
        runs[rules] = [play_a_copy(home, rules, f"{rules}-{number}") for number in range(run_count)]
        for feature in features:
            by_key = zip(*(run.ratios[feature] for run in runs[rules]), strict=True)
            yield feature, max(map(median, by_key))
    yield "Idle CPU (%)", median(run.idle_cpu for run in runs["pf2e"])
    yield "Peak memory, after all of `pf2e`'s (MB)", median(run.megabytes for run in runs["pf2e"])


def prepare(home: Path, bestiary: Path, things: int, actions: int, entries: int) -> Rows:
    """Install the packs, and play both games' campaigns."""
    env = {"DENTED_HOME": str(home)}
    shutil.copytree(bestiary / "packs", home / "packs")
    (home / "big.toml").write_text(inputs.pack(entries))
    yield "`pack add`", shell(env, "pack", "add", home / "big.toml")
    yield "Piped script, each command", 1e3 * do(env, "pf2e", inputs.campaign(things, actions)) / actions
    do(env, "tls", inputs.firefight(things), "tls")


def commands(home: Path, files: int) -> Rows:
    env = {"DENTED_HOME": str(home)}
    yield "Dashboard start", start(env, "play")
    yield "Players' view start", start(env, "watch")
    yield "One `dented do`", median(shell(env, "do", "pf2e", "hit ghoul1 6") for _ in range(5))
    inputs.foundry_files(home / "foundry", files)
    yield "`import`", shell(env, "import", home / "foundry", "--out", home / "imported.toml")
    yield "`log`", shell(env, "log", "pf2e")
    yield "`export`", shell(env, "export", "pf2e", home / "game.toml")
    yield "`restore`", shell(env, "restore", home / "game.toml", "copy")


def print_table(heading: str, sizes: list[str], table: dict[str, list[float]]) -> None:
    print(f"\n| {heading} | {' | '.join(sizes)} |\n| --- |{' ---: |' * len(sizes)}")
    for name, values in table.items():
        print(f"| {name} | {' | '.join(f'{value:,.{0 if value >= 10 else 2}f}' for value in values)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", default=list(SIZES), help=", ".join(SIZES))
    parser.add_argument("--runs", type=int, default=5, help="dashboards to time at each size")
    args = parser.parse_args()
    keys: dict[str, list[float]] = {}
    shell_times: dict[str, list[float]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        bestiary = Path(scratch, "bestiary")
        print(f"The bestiary installs in {stat_blocks.install(DENTED, bestiary):.1f} s.")
        print(f"Stock widgets move a cursor in {1e3 * stock_move_seconds():.0f} ms.")
        for size in args.sizes:
            *session, files = SIZES[size]
            home = Path(scratch, size)
            for name, value in (*prepare(home, bestiary, *session), *commands(home, files)):
                shell_times.setdefault(name, []).append(value)
            for name, value in dashboard(home, args.runs):
                keys.setdefault(name, []).append(value)
    print_table("Slowest key, to stock's cursor move", args.sizes, keys)
    print_table("From the shell, ms", args.sizes, shell_times)


if __name__ == "__main__":
    main()

"""Time everything that a user calls, through the dashboard and the shell, at three sizes.

It prints the table in docs/performance.md. Dashboard times run from the key to the last byte drawn.
"""

import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import inputs
from termbench import DENTED, DOWN, Env, do
from terminal import Terminal

# Things, logged actions, installed entries, files to import.
SIZES = {
    "Evening": (200, 1_000, 100, 50),
    "Campaign": (2_000, 10_000, 1_000, 500),
    "Limit": (20_000, 100_000, 10_000, 5_000),
}
CANCEL, PAGE_UP = b"\x03", b"\x1b[5~"
Rows = Iterator[tuple[str, float]]


def shell(env: Env, *words: object) -> float:
    start = time.perf_counter()
    subprocess.run(
        [DENTED, *map(str, words)], env={**os.environ, **env}, stdout=subprocess.DEVNULL, check=True
    )
    return 1e3 * (time.perf_counter() - start)


def start(env: Env, command: str) -> float:
    times = []
    for _ in range(5):
        with Terminal([DENTED, command, "game"], env) as terminal:
            times.append(1e3 * terminal.wait_for("Round"))
    return median(times)


def dashboard(terminal: Terminal) -> Rows:
    def press(*keys: bytes, quiet: float = 0.2) -> list[float]:
        return [1e3 * terminal.send(key, quiet).seconds for key in keys]

    def typed(text: bytes) -> list[float]:
        return press(*(bytes([char]) for char in text))

    def run(line: bytes) -> float:
        press(b":" + line, quiet=0.5)
        return press(b"\r", quiet=0.5)[0]

    yield "Idle CPU (%)", idle_cpu(terminal)
    moves = [terminal.send(DOWN) for _ in range(9)]
    yield "Cursor move between unlike rows (bytes)", median(move.size for move in moves)
    yield "Cursor move", median(press(*[DOWN] * 9))
    yield "Typed key with its preview, slowest", max(typed(b":hit ghoul3 12 fi"))
    yield (
        "A hit, saved and drawn",
        median([*press(b"\x15hit ghoul3 5", b"\r")[1:], run(b"hit ghoul4 6"), run(b"hit hero1 7")]),
    )
    yield "Undo and redo", median(typed(b"uuuUUU"))
    yield "Next turn", median(typed(b"nnnnnnn"))
    yield "Jump by name, slowest key", max(typed(b"/porta\r"))
    press(b":hit ghoul* 1")
    yield "Area damage (up to 200): a key's preview", median(typed(b"2 fire")[::2])
    yield "Area damage: saved and drawn", press(b"\r")[0]
    yield "Scene change", median(run(line) for line in (b"scene main", b"undo", b"scene room0", b"undo"))
    yield "Catalogue: opening", press(b"a", quiet=0.6)[0]
    yield "Catalogue: slowest key", max(typed(b"salt gate" + b"\x7f" * 9 + b"wilow"))
    press(CANCEL)
    yield "Log: opening, or a page back", median(press(b"l", *[PAGE_UP] * 6))
    yield "Log: search to the start, slowest key", max(typed(b"first clue"))
    press(CANCEL)
    yield "Typed key while odds are worked out", median(busy_key(terminal) for _ in range(5))
    yield "Peak memory (MB)", terminal.peak_megabytes()


def idle_cpu(terminal: Terminal, seconds: float = 10) -> float:
    def ticks() -> int:
        return sum(map(int, Path(f"/proc/{terminal.process.pid}/stat").read_text().split()[13:15]))

    time.sleep(3)  # past the first backup
    before = ticks()
    time.sleep(seconds)
    return 100 * (ticks() - before) / os.sysconf("SC_CLK_TCK") / seconds


def busy_key(terminal: Terminal) -> float:
    terminal.send(b":odds hero1 9d12 attack=+1", 0.1)
    seconds = terminal.send(b"2", 0.05).seconds
    terminal.send(CANCEL)
    return 1e3 * seconds


def measure(home: Path, things: int, actions: int, entries: int, files: int) -> Rows:
    env, session = {"DENTED_HOME": str(home)}, home / "sessions" / "game.dented"
    yield "Piped script, each command", 1e3 * do(env, "game", inputs.campaign(things, actions)) / actions
    size = session.stat().st_size
    do(env, "game", [f"hit ghoul{n % 9 + 1} 7" for n in range(500)])
    yield "File growth for each hit (bytes)", (session.stat().st_size - size) / 500
    yield "One `dented do`", median(shell(env, "do", "game", "hit ghoul1 6") for _ in range(5))
    yield "Dashboard start, no packs", start(env, "play")
    (home / "big.toml").write_text(inputs.pack(entries))
    yield "`pack check`", shell(env, "pack", "check", home / "big.toml")
    shell(env, "pack", "add", home / "big.toml")
    yield "Dashboard start, with the packs", start(env, "play")
    yield "Players' view start", start(env, "watch")
    with Terminal([DENTED, "play", "game"], env) as terminal:
        terminal.wait_for("Round")
        yield from dashboard(terminal)
    inputs.foundry_files(home / "foundry", files)
    yield "`import`", shell(env, "import", home / "foundry", "--out", home / "imported.toml")
    yield "`log`", shell(env, "log", "game")
    yield "`export`", shell(env, "export", "game", home / "game.toml")
    yield "`restore`", shell(env, "restore", home / "game.toml", "copy")


def main() -> None:
    table: dict[str, list[str]] = {}
    for sizes in SIZES.values():
        with tempfile.TemporaryDirectory() as home:
            for name, value in measure(Path(home), *sizes):
                table.setdefault(name, []).append(f"{value:,.{0 if value >= 10 else 1}f}")
    print(f"| Milliseconds | {' | '.join(SIZES)} |\n| --- |{' ---: |' * len(SIZES)}")
    for name, values in table.items():
        print(f"| {name} | {' | '.join(values)} |")


if __name__ == "__main__":
    main()

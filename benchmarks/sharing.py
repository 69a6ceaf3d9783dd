"""Measure a shared session: how soon others see an action, what viewers cost the GM, and a hang-up.

Run it from the repository as `.venv/bin/python -m benchmarks.sharing`. It needs Linux and pyte.
"""

import os
import select
import subprocess
import tempfile
import time
from contextlib import ExitStack
from random import Random
from statistics import median

from benchmarks.crashes import DENTED
from benchmarks.terminal import Terminal

Env = dict[str, str]
CAST = ["add creature as Ilse hp=900000 pc", "add object x30 as Crate hardness=5 hp=20"]
HITS = 40
VIEWERS = 20
_PAUSES = Random(1)


def opened(stack: ExitStack, env: Env, command: str, count: int = 1) -> list[Terminal]:
    terminals = [stack.enter_context(Terminal([DENTED, command, "shared"], env)) for _ in range(count)]
    for terminal in terminals:
        terminal.wait_for("Crate 1", 120)
    return terminals


def drain(terminals: list[Terminal], seconds: float) -> dict[int, float]:
    """Read for a while, and say when each terminal last drew."""
    start, drew = time.perf_counter(), {}
    while (left := start + seconds - time.perf_counter()) > 0:
        for master in select.select([terminal.master for terminal in terminals], [], [], left)[0]:
            os.read(master, 1 << 16)
            drew[master] = time.perf_counter() - start
    return drew


def hit(gm: Terminal, others: list[Terminal]) -> list[float]:
    """Seconds from Enter to the end of the drawing, on the GM's screen and then on each other."""
    os.write(gm.master, b"1")
    drain([gm, *others], _PAUSES.uniform(0.05, 0.11))
    os.write(gm.master, b"\r")
    drew = drain([gm, *others], 0.5)
    return [drew.get(terminal.master, float("inf")) for terminal in (gm, *others)]


def report(name: str, seconds: list[float]) -> None:
    print(f"{name:52} median {median(seconds) * 1e3:6.1f} ms, worst {max(seconds) * 1e3:6.1f} ms")


def two_dashboards(env: Env) -> None:
    with ExitStack() as stack:
        gm, second = opened(stack, env, "play", 2)
        report("a hit reaches a second dashboard", [hit(gm, [second])[1] for _ in range(HITS)])


def audience(env: Env, count: int) -> None:
    with ExitStack() as stack:
        (gm,), viewers = opened(stack, env, "play"), opened(stack, env, "watch", count)
        times = [hit(gm, viewers) for _ in range(HITS)]
        report(f"the GM's hit is saved and drawn, with {count} viewers", [each[0] for each in times])
        if viewers:
            report(f"it reaches the last of {count} viewers", [max(each[1:]) for each in times])


def hang_up(env: Env) -> float:
    with ExitStack() as stack:
        (gm,) = opened(stack, env, "play")
        start = time.perf_counter()
        gm.hang_up()
        gm.process.wait()
        return time.perf_counter() - start


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        env = {"DENTED_HOME": home}
        command = [DENTED, "do", "shared", "--rules", "pf2e", *CAST]
        subprocess.run(command, env={**os.environ, **env}, stdout=subprocess.DEVNULL, check=True)
        two_dashboards(env)
        audience(env, 0)
        audience(env, VIEWERS)
        report("a dashboard exits once its terminal is gone", [hang_up(env) for _ in range(5)])


if __name__ == "__main__":
    main()

"""Show that a session grows in proportion to what is done in it, and time the longest ways back.

It prints the table in docs/performance.md.
"""

import tempfile
from pathlib import Path

import inputs
from features import shell
from termbench import do

COUNTS = (100, 300, 1_000)
CAST = ["add wood-door as Door hp=100000", "add creature as Ilse hp=30", *["hit door 11"] * 5]
JOBS = {
    "Notes on one thing": lambda n: f"note on door clue {n}: " + "the hinges are on the far side " * 2,
    "Conditions on one thing": lambda n: f"cond ilse curse{n}",
    "Overlapping amends": lambda n: f"amend {n % 3 + 2} hit door {n % 9 + 11}",
}


def growth(line_for, count):
    """Give the seconds and the kilobytes that some commands take."""
    with tempfile.TemporaryDirectory() as home:
        env, session = {"DENTED_HOME": home}, Path(home, "sessions", "game.dented")
        do(env, "game", CAST)
        size = session.stat().st_size
        seconds = do(env, "game", map(line_for, range(count)))
        return f"{seconds:.2f} s, {(session.stat().st_size - size) / 1e3:,.0f} KB"


def main():
    print(f"| Commands | {' | '.join(f'{count:,}' for count in COUNTS)} |\n| --- |{' ---: |' * len(COUNTS)}")
    for name, line_for in JOBS.items():
        print(f"| {name} | {' | '.join(growth(line_for, count) for count in COUNTS)} |")
    for actions in (1_000, 100_000):
        with tempfile.TemporaryDirectory() as home:
            env = {"DENTED_HOME": home}
            do(env, "game", inputs.campaign(200, actions, wolf="creature as Wolf hp=24"))
            there, back = shell(env, "do", "game", "rewind 1"), shell(env, "do", "game", "undo")
            print(f"`rewind 1` over {actions:,} actions: {there:,.0f} ms, and {back:,.0f} ms to undo it")


if __name__ == "__main__":
    main()

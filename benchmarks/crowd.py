"""Time previews on 200 creatures of each game, with defenses and conditions, beside stock widgets.

It prints the table in docs/performance.md. Each time is from a key to the end of its preview.
Chances to break follow in a later frame, from a thread.
"""

import re
import tempfile
from statistics import median

from termbench import DENTED, do, stock_move_seconds
from terminal import Terminal

CONDITIONS = (
    *("sickened 1", "clumsy 1", "prone", "grabbed", "bless", "heroism 1"),
    *("slowed 1", "fatigued", "dazzled rounds=3"),
)
DEFENSES = (
    'traits=undead weak="holy 5, fire 2" '
    'resist="physical 3 (except silver), all damage 2 (except force; double vs. non-magical)"'
)
# Each line is typed at once up to the bar, and then key by key.
LINES = {
    "pf2e": (
        "hit ghoul* |12 fire",
        "hit ghoul* |12 s 3 fire holy",
        "hit ghoul* 6d|6+4 fire",
        "attack ghoul* +9 2d|6+3 s",
        "cond ghoul* enfeeble|d 2",
        "heal ghoul* |2d8+16",
    ),
    "tls": (
        "hit guard* |9 burn 1 vit",
        "strike guard1.gun guard|27",
        "strike guard1.gun guard* adv=min|or",
        "wound guard* minor punct|ure",
        "dress guard|*",
    ),
}
CANCEL = b"\x03"


def ghouls() -> list[str]:
    lines = [f"add creature x200 as Ghoul hp=900 ac=20 {DEFENSES}", "init ghoul* +2", "next"]
    lines += [f"cond ghoul* {condition}" for condition in CONDITIONS]
    for n in range(1, 201):  # so that no two are alike
        lines += [f"cond ghoul{n} frightened {n % 4 + 1} rounds={n}", f"hit ghoul{n} {n}"]
    return lines


def guards() -> list[str]:
    lines = [
        "add creature x200 as Guard def=300 vit=9 atk=2 fort=1 init_bonus=1 stress_at=1",
        "add ranged-weapon as Gun on guard* supply=d8 deals=burn",
        "add light-armor on guard* bonus=2 resist=burn:partial",
        "add furniture cover=partial",
        "cover guard* furniture",
        "init foes",
        "next",
        "wound guard* minor laceration",
        "cond guard* shaken,fatigued,prone rounds=9",
    ]
    return lines + [f"hit guard{n} {n}" for n in range(1, 201)]


def main():
    with tempfile.TemporaryDirectory() as home:
        env = {"DENTED_HOME": home}
        stock = stock_move_seconds()
        print(f"Stock widgets move a cursor in {stock * 1e3:.0f} ms.\n")
        print("| Line | Median key, ms | To stock's | Slowest key, ms |\n| --- | ---: | ---: | ---: |")
        for rules, crowd in (("pf2e", ghouls()), ("tls", guards())):
            do(env, rules, crowd, rules)
            with Terminal([DENTED, "play", rules], env) as terminal:
                terminal.wait_for("Round")
                for line in LINES[rules]:
                    opening, _, keys = line.partition("|")
                    terminal.send(f":{opening}".encode(), quiet=0.6)
                    times = [terminal.first_frame(key.encode()) for key in re.findall(" ?[^ ]", keys)]
                    terminal.send(CANCEL)
                    typical = median(times)
                    figures = f"{typical * 1e3:.1f} | {typical / stock:.2f} | {max(times) * 1e3:.1f}"
                    print(f"| `{opening}{keys}` | {figures} |")


if __name__ == "__main__":
    main()

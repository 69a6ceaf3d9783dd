"""Time `odds ENTRY 4d12+20` against every built-in entry, with and without an attack roll."""

import os
import tempfile
import time
from statistics import median

from dented.content.catalogue.library import Library
from dented.core.catalogue import ADDABLE
from dented.core.errors import Refusal
from dented.core.projections import reply
from dented.core.rules.games import game_ids
from dented.core.session import Session
from dented.core.store.store import Store


def times(rules: str, option: str) -> list[tuple[float, str]]:
    store = Store.in_memory(rules)
    session, found = Session(store, Library(store.game)), []
    for entry in session.packs.entries(ADDABLE):
        session.run(f"add {entry.full_id} as Target")
        start = time.perf_counter()
        try:
            reply.accepted(session, session.run(f"odds target 4d12+20 {option}"), with_data=True)
            found.append((1e3 * (time.perf_counter() - start), entry.id))
        except Refusal as refusal:
            print(f"{entry.id}: {refusal}")
        session.run("undo")
    return found


if __name__ == "__main__":
    import icepool  # noqa: F401  (the target is for odds once loaded)

    with tempfile.TemporaryDirectory() as home:
        os.environ["DENTED_HOME"] = home
        for rules in game_ids():
            for option in ("", "attack=+7"):
                found = times(rules, option)
                slowest, name = max(found)
                typical = median(took for took, _ in found)
                print(f"{rules} {option:9} median {typical:.1f} ms, slowest {slowest:.1f} ms ({name})")

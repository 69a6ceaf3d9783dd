"""Writes the samples of the present session format, which every later Dented must open.

Run it once for each new format: `python -m scripts.format_samples`.
"""

import json
import os
import shutil
import tempfile
from pathlib import Path

from dented.core.store.schema import FORMAT
from tests.support.playing import dented
from tests.support.stored_shapes import stored_shapes

FOLDER = Path(__file__).parent.parent / "tests/core/store/formats"


def output_of(*words, stdin=""):
    """Run `dented`, and stop if it fails."""
    done = dented(*words, stdin=stdin)
    if done.returncode:
        raise SystemExit(done.stderr)
    return done.stdout


def write_samples(rules, home):
    """Play one game's script, and keep the session, its export and its state."""
    session = home / f"{rules}.dented"
    sample = FOLDER / f"{FORMAT}-{rules}"
    script = (FOLDER / f"{rules}.txt").read_text(encoding="utf-8")
    output_of("do", session, "--rules", rules, "--seed", 1, stdin=script)
    state = json.loads(output_of("do", session, "--json", "show"))["state"]
    sample.with_suffix(".json").write_text(json.dumps(state, indent=1) + "\n", encoding="utf-8")
    output_of("export", session, sample.with_suffix(".toml"), "--force")
    shutil.copy(session, sample.with_suffix(".dented"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["DENTED_HOME"] = folder
        write_samples("pf2e", Path(folder))
        write_samples("tls", Path(folder))
    (FOLDER / f"{FORMAT}-shapes.txt").write_text(stored_shapes(), encoding="utf-8")

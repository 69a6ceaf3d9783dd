"""Tests the script that compares imported actors with their JSON."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path

from tests.content.importers.shapes import ability, hazard, npc

SCRIPT = Path(__file__).parents[3] / "scripts" / "check_import.py"


def run_check(tmp_path, *actors):
    with zipfile.ZipFile(tmp_path / "assets.zip", "w") as archive:
        archive.writestr("packs/actors.json", json.dumps(actors))
    return subprocess.run([sys.executable, SCRIPT, tmp_path / "assets.zip"], capture_output=True, text=True)


def test_the_importer_and_the_rules_agree_with_the_oracle(tmp_path):
    resistance = {"type": "all-damage", "value": 5, "exceptions": ["force"], "doubleVs": ["non-magical"]}
    ghost = npc(
        traits=["undead"], resistances=[resistance], items=[ability(key="Weakness", type="holy", value=5)]
    )
    trap = hazard(immunities=[{"type": "critical-hits"}, {"type": "precision"}])
    trap["system"]["traits"] = {"value": ["trap"]}
    result = run_check(tmp_path, ghost, trap)
    assert (result.returncode, result.stdout.split()[-4:]) == (0, ["2", "right", "0", "wrong"])


def test_an_actor_that_is_not_imported_fails_the_check(tmp_path):
    result = run_check(tmp_path, npc(hp="lots"))
    assert (result.returncode, "Toll Keeper: not imported" in result.stdout) == (1, True)

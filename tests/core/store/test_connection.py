"""Sharing a session file, and saving to one that is read-only or has lost a sidecar."""

import os
import shutil
import subprocess
from contextlib import closing

import pytest

from dented.core.errors import StorageTrouble
from dented.core.store.store import Store
from tests.support.disks import DOOR, Saved, bound_by_permissions, hp_of, replies, saved
from tests.support.playing import DENTED


def test_the_file_alone_is_whole_after_a_script_even_while_players_watch(tmp_path):
    path = saved("friday", DOOR)
    with Store.open(path, writable=False):
        subprocess.run([DENTED, "do", "friday", "hit door 7"], check=True, capture_output=True)
        assert hp_of(shutil.copy(path, tmp_path / "alone.dented")) == 8993


@pytest.mark.parametrize("ending", ["-wal", "-shm"])
def test_nothing_is_saved_into_a_sidecar_that_has_lost_its_name(tmp_path, ending):
    with closing(Saved("friday", DOOR)) as table:
        os.rename(f"{table.path}{ending}", tmp_path / "away")
        with pytest.raises(StorageTrouble, match="moved, deleted or replaced"):
            table.run("hit door 1")
        os.rename(tmp_path / "away", f"{table.path}{ending}")
        table.run("hit door 2")
    assert hp_of("friday") == 8998


def test_a_read_only_session_answers_questions_and_refuses_actions():
    path = saved("friday", DOOR)
    path.chmod(0o400)
    words = ["do", "friday", "--json", "--keep-going", "hit door 1", "show"]
    refused, shown = replies(subprocess.run([*bound_by_permissions(), *words], capture_output=True).stdout)
    assert refused["error"].startswith("Not saved, so not done: it is read-only")
    assert shown["state"]["things"][0]["hp"] == 9000
    assert os.listdir(path.parent) == [path.name]

"""A bad disk refuses the action, tells the GM, and is forgotten once it is mended."""

from contextlib import suppress
from pathlib import Path

import pytest

from dented.content import sessions
from dented.core.store import backups
from tests.support import disks
from tests.support.disks import DOOR, hp_of, limit_files, saved
from tests.support.pty import CTRL_C, ENTER


def refuses_until(gm, mend, cause):
    """One hit of 12 is refused, stays on the line, and lands once after `mend`."""
    gm.type(f"12{ENTER}").shows("Not saved, so not done", cause, "NOT SAVING", "› hit 12", "9000/9000")
    assert b"8988/" not in gm.raw
    mend()
    gm.type(ENTER).shows("8988/9000", "✓ saved")


def test_a_disk_that_fills_during_play(play):
    gm = play()
    limit_files(gm.process, 0)
    refuses_until(gm, lambda: limit_files(gm.process), "room")
    limit_files(gm.process, 0)
    gm.type("u").shows("NOT SAVING", "8988/9000").process.kill()
    assert hp_of("friday") == 8988


def test_a_disk_that_was_full_before_the_start(play):
    gm = play(command=disks.with_no_room()).shows("NOT SAVING")
    refuses_until(gm, lambda: limit_files(gm.process), "room")
    assert hp_of("friday") == 8988


def test_a_dashboard_that_cannot_save_still_follows_other_writers(play):
    gm = play(command=disks.with_no_room()).shows("NOT SAVING")
    saved("friday", "hit door 5")
    gm.shows("8995/9000")
    limit_files(gm.process)
    gm.type(f"1{ENTER}").shows("8995 → 8994", "✓ saved")
    assert hp_of("friday") == 8994


def test_a_real_file_system_with_no_room_left(start, home):
    gm = start("play", "friday", "--rules", "pf2e", command=disks.on_a_small_disk(home)).shows("? help")
    gm.type(f":{DOOR}{ENTER}").shows("9000/9000")
    inside = Path(f"/proc/{gm.process.pid}/root{home}")
    gm.until(lambda: not (inside / "sessions/friday.dented-wal").stat().st_size)
    gm.until(lambda: list(inside.glob("backups/*/*.dented")) and not list(inside.glob("backups/*/.*")))
    with suppress(OSError), (inside / "filler").open("wb", buffering=0) as filler:
        while True:
            filler.write(bytes(4096))
    refuses_until(gm, (inside / "filler").unlink, "the disk is full")


@pytest.mark.parametrize("after_a_kill", [False, True], ids=["closed", "killed"])
@pytest.mark.parametrize("what", ["file", "everything"])
def test_a_session_that_is_read_only_at_the_start(play, friday, what, after_a_kill):
    if after_a_kill:
        earlier = play().type(f":note last words{ENTER}").shows("Note: last words")
        earlier.process.kill()
        earlier.process.wait()
    for path in [friday] if what == "file" else [*friday.parent.iterdir(), friday.parent]:
        path.chmod(0o500 if path.is_dir() else 0o400)
    gm = play(command=disks.bound_by_permissions()).shows("NOT SAVING", "last words" * after_a_kill)
    refuses_until(gm, lambda: (friday.parent.chmod(0o700), friday.chmod(0o600)), "read-only")
    assert hp_of("friday") == 8988


def test_a_folder_that_is_read_only_at_the_start(play, start, friday):
    friday.parent.chmod(0o500)
    player = start("watch", "friday", command=disks.bound_by_permissions()).shows("Door")
    gm = play(command=disks.bound_by_permissions())
    refuses_until(gm, lambda: friday.parent.chmod(0o700), "read-only")
    player.shows("Door is hit.")


def test_a_failed_backup_is_reported_and_play_goes_on(play, home):
    (home / "backups").write_text("in the way")
    play().shows("No backup was made").type(f"12{ENTER}").shows("8988/9000")


def test_a_damaged_session_offers_its_backup_and_play_goes_on_from_it(play, start, friday):
    assert play().type(f"12{ENTER}q").exit_status() == 0
    torn = friday.read_bytes()[:9000]
    friday.write_bytes(torn)
    gm = start("play", "friday").shows("cannot be opened", "Backup from").type(ENTER).shows("8988/9000")
    assert gm.type(f"u5{ENTER}{CTRL_C}q").exit_status() == 0
    assert (hp_of("friday-recovered"), friday.read_bytes()) == (8995, torn)
    assert backups.usable(sessions.backup_folder(friday))


def test_a_damaged_session_with_no_backup_is_refused_in_a_sentence(start, friday):
    friday.write_bytes(b"torn")
    gm = start("play", "friday")
    assert gm.exit_status() == 1
    assert b"is damaged" in gm.raw and b"Traceback" not in gm.raw


def test_two_dashboards_and_a_viewer_carry_on_when_the_sessions_folder_is_deleted(
    play, start, friday, tmp_path
):
    first, second = play().type(f"12{ENTER}").shows("8988/9000"), play()
    player = start("watch", "friday").shows("Door")
    friday.parent.rename(tmp_path / "trash")
    first.until(friday.exists)
    second.type(f"3{ENTER}").shows("8985/9000")
    first.shows("8985/9000").type(f":rename door Gate{ENTER}")
    player.shows("Gate")
    assert (sessions.saved(), hp_of("friday", "Gate")) == ([friday], 8985)

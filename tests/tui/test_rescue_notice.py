import subprocess

from dented.content import sessions
from tests.support.dashboard import HeadlessDashboard
from tests.support.playing import DENTED, dented


def delete(path):
    for file in path.parent.glob(f"{path.name}*"):
        file.unlink()


def test_the_dashboard_says_that_it_wrote_a_deleted_session_again(tmp_path):
    path = tmp_path / "crypt.dented"
    dented("do", path, "--rules", "pf2e", "add wood-door as Door")
    dashboard = HeadlessDashboard("pf2e", store=sessions.open_store(path), size=(120, 30))
    delete(path)
    dashboard.type("15<enter>").tick()
    assert "It has been written again" in dashboard.text
    dashboard.close()
    assert "35/40" in dented("do", path, "show").stdout


def test_a_script_says_that_it_wrote_a_deleted_session_again(tmp_path):
    path = tmp_path / "crypt.dented"
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([DENTED, "do", path, "--rules", "pf2e"], text=True, **pipes) as script:
        print("add wood-door as Door", file=script.stdin, flush=True)
        script.stdout.readline()
        delete(path)
        _, complaints = script.communicate("hit door 15\n")
    assert (script.returncode, complaints.count("It has been written again")) == (0, 1)
    assert "35/40" in dented("do", path, "show").stdout

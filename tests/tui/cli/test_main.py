"""What holds for every subcommand."""

from tests.support.playing import dented


def test_mistakes_at_the_shell_get_a_message_and_no_traceback(tmp_path):
    (tmp_path / "bad.toml").write_text("format = = 1")
    for words in (
        ["log", "none"],
        ["restore", tmp_path / "bad.toml"],
        ["restore", tmp_path],
        ["play", "x"],
        ["frob"],
        ["do", "", "show"],
    ):
        done = dented(*words)
        assert done.returncode and done.stderr and "Traceback" not in done.stderr, words

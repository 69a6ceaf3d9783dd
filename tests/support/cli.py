"""A saved session, made and read through the installed command."""

import json

from tests.support.playing import dented


def start_session(*lines, name="friday"):
    """Make a pf2e session with a door, and run more lines in it."""
    done = dented("do", name, "--rules", "pf2e", "add wood-door as Door", *lines)
    assert done.returncode == 0, done.stderr
    return done


def state_of(name="friday"):
    """Return a session as `show --json` gives it."""
    return json.loads(dented("do", name, "--json", "show").stdout)["state"]

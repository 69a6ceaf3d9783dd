"""Says which verbs a game has without importing them, which keeps the start quick."""

from functools import cache
from importlib import import_module


@cache
def verb_modules(game_id: str) -> dict[str, str]:
    """Give the module of each verb by the verb's name: the game's own, then those that all games share."""
    found = {}
    for package in (f"dented.core.rules.{game_id}.verbs", "dented.core.commands.verbs"):
        for name, module in import_module(f"{package}.table").VERBS.items():
            found[name] = f"{package}.{module}"
    return found

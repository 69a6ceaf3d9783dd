"""Where a user's files live: the platform's folders, or all under DENTED_HOME."""

import os
from pathlib import Path


def _folder(kind: str, *, at_home: str = "") -> Path:
    if home := os.environ.get("DENTED_HOME"):
        return Path(home).expanduser().absolute() / at_home
    import platformdirs

    return Path(getattr(platformdirs, f"user_{kind}_dir")("dented", appauthor=False))


def data() -> Path:
    return _folder("data")


def sessions() -> Path:
    return data() / "sessions"


def backups() -> Path:
    return data() / "backups"


def packs() -> Path:
    return data() / "packs"


def cache() -> Path:
    return _folder("cache", at_home="cache")


def integrity_stamps() -> Path:
    return cache() / "checked"


def settings_file() -> Path:
    return _folder("config") / "settings.toml"

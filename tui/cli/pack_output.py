"""Packs in words, for `dented pack`."""

from collections import Counter
from pathlib import Path

from dented.content.install.installer import Change, pack_id
from dented.content.install.origin import origin_of
from dented.content.packs.format import ENTRY_SECTIONS
from dented.content.packs.model import Pack
from dented.core.catalogue import Entry
from dented.core.option_types import shown
from dented.core.text import counted, listed, shorten

_WIDEST_ID = 32


def title(pack: Pack) -> str:
    return " ".join(filter(None, (pack_id(pack), shorten(pack.version))))


def _contents(pack: Pack) -> str:
    counts = Counter(e.section[:-1] if e.section in ENTRY_SECTIONS else "table row" for e in pack.entries)
    return listed((counted(number, noun) for noun, number in sorted(counts.items())), "and") or "no entries"


def _origin(pack: Pack) -> str:
    if pack.is_built_in:
        return "built in"
    origin = origin_of(Path(pack.path))
    return str(origin.address) if origin else f"your own, at {pack.path}"


def _labelled(facts: dict[str, str]) -> list[str]:
    return [f"  {label + ':':<10}{text}" for label, text in facts.items() if text]


def _facts(pack: Pack) -> list[str]:
    return _labelled(
        {
            "Holds": f"{_contents(pack)}, for {pack.rules}" if pack.rules else "",
            "Origin": _origin(pack),
            "Source": pack.source or "not stated",
            "Licence": pack.license or "not stated",
        }
    )


def _heading(pack: Pack) -> str:
    return f"{title(pack)}: {pack.name}" if pack.name else title(pack)


def _trouble(pack: Pack, is_loaded: bool | None) -> str:
    return f"  {'NOT LOADED. ' * (is_loaded is False)}It has {counted(len(pack.problems), 'problem')}"


def summary(pack: Pack, *, is_loaded: bool) -> list[str]:
    lines = [_heading(pack), *_facts(pack)]
    if pack.problems:
        first = ", the first of which is" * (len(pack.problems) > 1)
        lines += [f"{_trouble(pack, is_loaded)}{first}:", f"    {pack.problems[0]}"]
    return lines


def details(pack: Pack, *, is_loaded: bool | None) -> list[str]:
    """`is_loaded` is None for a pack that is not installed."""
    files = pack.path if origin_of(Path(pack.path)) else ""
    lines = [_heading(pack), *_facts(pack)]
    lines += _labelled({"Author": pack.author, "About": pack.description, "Files": files})
    if pack.problems:
        lines += [f"{_trouble(pack, is_loaded)}:", *(f"    {problem}" for problem in pack.problems)]
    for section in dict.fromkeys(entry.section for entry in pack.entries):
        entries = [entry for entry in pack.entries if entry.section == section]
        width = min(_WIDEST_ID, max(len(entry.id) for entry in entries))
        lines += ["", f"[{section}]" if section in ENTRY_SECTIONS else f"[tables.{section}]"]
        lines += [f"  {entry.id:<{width}}  {_entry(entry)}" for entry in entries]
    return lines


def _value(value: object) -> str:
    if isinstance(value, dict) and any(isinstance(inner, dict) for inner in value.values()):
        return ",".join(f"{k}:({shown(v)})" if isinstance(v, dict) else f"{k}:{v}" for k, v in value.items())
    return shown(value)


def _entry(entry: Entry) -> str:
    if entry.section not in ENTRY_SECTIONS:
        return _value(entry.keys["value"])
    keys = [name if value is True else f"{name}={_value(value)}" for name, value in entry.keys.items()]
    parts = [part if isinstance(part, str) else part.name or part.base for part in entry.parts]
    facts = [
        " ".join(filter(None, (entry.kind, *keys))),
        parts and f"with {listed(parts, 'and')}",
        *entry.add,
    ]
    return f"{entry.name}: {'; '.join(str(fact) for fact in facts if fact)}"


def verdict(pack: Pack) -> str:
    if pack.problems:
        return f"{pack.label} has {counted(len(pack.problems), 'problem')}."
    return f"{pack.label} is OK: {_contents(pack)}, for {pack.rules}."


def change(done: Change) -> list[str]:
    pack, before = done.pack, done.before
    if done.is_same:
        heading = f"{title(pack)} is up to date."
    elif before:
        was = f" from {shorten(before.version)}" if before.version not in ("", pack.version) else ""
        to = f" to {shorten(pack.version)}" if pack.version else ""
        heading = f"Updated {pack.id}{was}{to}: {pack.name}"
    else:
        heading = f"Added {_heading(pack)}"
    kept = [f"What it replaced may exist nowhere else, so a copy is kept at {done.kept}"] * bool(done.kept)
    return [heading, *_facts(pack), *kept]

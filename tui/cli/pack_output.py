"""Formats packs as lines of text for `dented pack`, and prints them."""

import textwrap
from collections import Counter
from pathlib import Path

from dented.content import paths
from dented.content.install.installer import InstallResult, installed_id
from dented.content.install.origin import read_origin
from dented.content.packs import discovery
from dented.content.packs.entry_database import DATABASE_FILE, EntryDatabase
from dented.content.packs.format import ENTRY_SECTIONS
from dented.content.packs.model import Pack
from dented.core.catalogue import ADDABLE, Entry
from dented.core.conditions import modifiers
from dented.core.option_types import shown
from dented.core.text import clean, counted, listed, shorten

_MAX_ID_WIDTH = 32
_PAGE_WIDTH = 100
_MAX_REASONS = 10
_MAX_CHANGES = 30


def print_lines(*lines: str) -> None:
    """Print lines with any control codes removed, since a pack's text may be a stranger's."""
    print("\n".join(clean(line) for line in lines), flush=True)


def summary(pack: Pack, *, failed_to_load: bool) -> list[str]:
    """Describe a pack for `pack list`, with its first problem."""
    lines = [_heading(pack), *_facts(pack)]
    if pack.problems:
        introduction = _problem_count(pack, failed_to_load)
        if len(pack.problems) > 1:
            introduction += ", the first of which is"
        lines += [f"{introduction}:", f"    {pack.problems[0]}"]
    return lines


def details(pack: Pack, *, failed_to_load: bool) -> list[str]:
    """Describe a pack for `pack show`, with all its problems and entries."""
    facts = {"Author": pack.author, "About": pack.description}
    if read_origin(Path(pack.path)):
        facts["Files"] = pack.path
    lines = [_heading(pack), *_facts(pack), *_labelled(facts), *_books_by_license(pack)]
    if pack.problems:
        lines.append(f"{_problem_count(pack, failed_to_load)}:")
        lines += [f"    {problem}" for problem in pack.problems]

    by_section: dict[str, list[Entry]] = {}
    for entry in pack.entries:
        by_section.setdefault(entry.section, []).append(entry)
    for section, entries in by_section.items():
        heading = section if section in ENTRY_SECTIONS else f"tables.{section}"
        width = min(_MAX_ID_WIDTH, max(len(entry.id) for entry in entries))
        lines += ["", f"[{heading}]"]
        lines += [f"  {entry.id:<{width}}  {_entry_text(entry)}" for entry in entries]
    return lines + _stored_entries(pack)


def _stored_entries(pack: Pack) -> list[str]:
    """List the entries in an installed pack's database, each with its level and book."""
    if not pack.books or not Path(pack.path, DATABASE_FILE).is_file():
        return []
    lines = ["", "[items]"]
    for each in EntryDatabase(Path(pack.path), pack.id).listings():
        text = f"{each.name}: {each.kind} {each.level}, {each.numbers}; {each.book}"
        lines.append(f"  {each.id:<{_MAX_ID_WIDTH}}  {text}")
    return lines


def _books_by_license(pack: Pack) -> list[str]:
    """List the books under each licence. A book whose entries state different ones is under each."""
    titles: dict[str, list[str]] = {}
    for book in pack.books:
        titles.setdefault(book.license, []).append(book.title)
    lines = []
    for terms in sorted(titles, reverse=True):
        lines.append(f"  Books under {terms}:" if terms else "  Books that state no licence:")
        # No-break spaces keep each title on one line.
        text = "; ".join(title.replace(" ", "\xa0") for title in titles[terms])
        for line in textwrap.wrap(text, _PAGE_WIDTH, break_on_hyphens=False):
            lines.append("    " + line.replace("\xa0", " "))
    return lines


def left_out(names_by_reason: dict[str, list[str]]) -> list[str]:
    """Say what was not taken into a pack, and why."""
    reasons = list(names_by_reason.items())
    lines = [f"Left out {listed(names, 'and', 3)}: {reason}" for reason, names in reasons[:_MAX_REASONS]]
    others = sum(len(names) for _, names in reasons[_MAX_REASONS:])
    if others:
        lines.append(f"Left out {others:,} more for other reasons.")
    return lines


def check_report(pack: Pack) -> list[str]:
    """List a pack's problems for `pack check`, and end with a line that sums up."""
    if not pack.problems:
        return [f"{pack.label} is OK: {_entry_counts(pack)}, for {pack.rules}.", *_house_rules(pack)]
    lines = [str(problem) for problem in pack.problems]
    lines.append(f"{pack.label} has {counted(len(pack.problems), 'problem')}.")
    return lines


def _house_rules(pack: Pack) -> list[str]:
    """Say which of a pack's rows and conditions do nothing until a session adopts them."""
    if pack.is_built_in or not pack.rules:
        return []
    rules = [entry for entry in pack.entries if entry.section not in (*ADDABLE, "encounters")]
    if not rules:
        return []
    built_in = {(entry.section, entry.id) for entry in discovery.built_in(pack.rules).entries}
    names = [f"{entry.section}.{entry.id}" for entry in rules if (entry.section, entry.id) in built_in]
    if not names:
        return []
    return [f"House rules: {listed(names, 'and', 5)}. A session takes them up with: house {pack.id}"]


def install_report(result: InstallResult) -> list[str]:
    """Say what `pack add` or `pack update` did."""
    lines = [_install_headline(result), *_facts(result.pack), *_house_rules(result.pack)]
    if not result.is_unchanged:
        lines += _books_by_license(result.pack) + _changes(result) + left_out(result.left_out)
    if result.backup:
        lines.append(f"What it replaced may exist nowhere else, so a copy is kept at {result.backup}")
    return lines


def _changes(result: InstallResult) -> list[str]:
    changes = result.changes
    facts = {}
    for label, entries in (
        ("Added", changes.added),
        ("Changed", changes.changed),
        ("Removed", changes.removed),
    ):
        names = [entry_id if section == "items" else f"{section}.{entry_id}" for section, entry_id in entries]
        facts[label] = listed(names, "and", _MAX_CHANGES) if names else ""
    if result.replaced and not any(facts.values()):
        facts["Changed"] = "no entry"
    return _labelled(facts)


def removal_report(result: InstallResult) -> list[str]:
    """Say what `pack remove` did."""
    lines = [f"Removed {_id_and_version(result.pack)}. Sessions keep whatever they took from it."]
    if result.backup:
        lines.append(f"It may exist nowhere else, so a copy is kept at {result.backup}")
    return lines


def _install_headline(result: InstallResult) -> str:
    pack = result.pack
    if result.is_unchanged:
        return f"{_id_and_version(pack)} is up to date."
    if not result.replaced:
        return f"Added {_heading(pack)}"
    text = f"Updated {pack.id}"
    if result.replaced.version not in ("", pack.version):
        text += f" from {shorten(result.replaced.version)}"
    if pack.version:
        text += f" to {shorten(pack.version)}"
    return f"{text}: {pack.name}"


def _id_and_version(pack: Pack) -> str:
    if pack.version:
        return f"{installed_id(pack)} {shorten(pack.version)}"
    return installed_id(pack)


def _heading(pack: Pack) -> str:
    if pack.name:
        return f"{_id_and_version(pack)}: {pack.name}"
    return _id_and_version(pack)


def _facts(pack: Pack) -> list[str]:
    facts = {}
    if pack.rules:
        facts["Holds"] = f"{_entry_counts(pack)}, for {pack.rules}"
    facts["Origin"] = _origin_text(pack)
    facts["Source"] = pack.source or "not stated"
    facts["Licence"] = pack.license or "not stated"
    return _labelled(facts)


def _labelled(facts: dict[str, str]) -> list[str]:
    return [f"  {label + ':':<10}{text}" for label, text in facts.items() if text]


def _entry_counts(pack: Pack) -> str:
    if not pack.entries and not pack.books:
        return "no entries"
    counts = Counter[str]()
    for book in pack.books:
        counts.update(book.counts)
    for entry in pack.entries:
        noun = entry.section.removesuffix("s") if entry.section in ENTRY_SECTIONS else "table row"
        counts[noun] += 1
    phrases = []
    for noun, count in sorted(counts.items()):
        phrases.append(counted(count, noun, "armor" if noun == "armor" else ""))
    return listed(phrases, "and")


def _origin_text(pack: Pack) -> str:
    if pack.is_built_in:
        return "built in"
    origin = read_origin(Path(pack.path))
    if origin:
        return str(origin.address)
    if Path(pack.path).parent == paths.packs():
        return f"your own, at {pack.path}"
    return f"{pack.path} (not installed)"


def _problem_count(pack: Pack, failed_to_load: bool) -> str:
    text = f"It has {counted(len(pack.problems), 'problem')}"
    if failed_to_load:
        return f"  NOT LOADED. {text}"
    return f"  {text}"


def _entry_text(entry: Entry) -> str:
    if entry.section not in ENTRY_SECTIONS:
        return _value_text(entry.keys["value"])
    words = []
    if entry.base:
        words.append(f"item={entry.base}")
    if entry.kind:
        words.append(entry.kind)
    for name, value in entry.keys.items():
        if name == "mod":
            value = ", ".join(map(modifiers.written, value))
        words.append(name if value is True else f"{name}={_value_text(value)}")

    clauses = []
    if words:
        clauses.append(" ".join(words))
    if entry.parts:
        clauses.append(f"with {listed(map(_part_name, entry.parts), 'and')}")
    clauses += [line for line in entry.add if line]
    return f"{entry.name}: {'; '.join(clauses)}"


def _part_name(part: Entry | str) -> str:
    if isinstance(part, str):
        return part
    return part.name or part.base


def _value_text(value: object) -> str:
    """Format a value as it would be typed, with any inner table in brackets."""
    if isinstance(value, list):  # an ability is known by its name
        return shown([each.get("name", "") if isinstance(each, dict) else each for each in value])
    if not isinstance(value, dict) or not value:
        return shown(value)
    pairs = []
    for name, inner in value.items():
        if isinstance(inner, dict):
            pairs.append(f"{name}:({shown(inner)})")
        else:
            pairs.append(f"{name}:{inner}")
    return ",".join(pairs)

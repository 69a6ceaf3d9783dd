"""Reads one immunity, weakness or resistance, as a row of an actor's list or as a rule element."""

import re

from msgspec import Struct

from dented.content.importers.json_node import Node
from dented.content.importers.pf2e.defense_list import TITLES, Defense
from dented.content.importers.pf2e.defense_words import (
    COMMON_WORDS,
    Phrase,
    is_prose,
    keeps_its_meaning,
    phrase_for,
    split_list,
)
from dented.content.importers.pf2e.foundry.definitions import alternatives, readable_label, split_exclusions
from dented.core.text import listed, shorten, slug

# Names that stand for a whole ability, which no word on a hit can stand in for.
_SPECIAL_CASES = {
    "persistent-damage": "{title} to persistent damage {value}",
    "protean-anatomy": "Protean anatomy: resists the last of acid, electricity or sonic that it took {value}",
    "vampire-weaknesses": "Vampire weaknesses",
    "vorpal-fear": "Vorpal fear: a vorpal weapon frightens it",
}
_DOUBLING = re.compile(r"\bdoubled? (?:resistance )?(?:vs\.?|against|versus|to) ", re.IGNORECASE)
_MAX_CASES = 40


class Reading(Struct):
    """The defenses in a row, and what they leave unsaid."""

    defenses: list[Defense] = []
    cautions: list[str] = []


def read_row(key: str, type_name: str, value: int, row: Node, source: str = "") -> Reading:
    """Read a defense against one type. `source` names the ability that gives it, if any."""
    title = TITLES[key].capitalize()
    special_case = _SPECIAL_CASES.get(slug(type_name))
    if special_case:
        return Reading(
            cautions=[special_case.format(title=title, value=f"({value})" if value else "").strip()]
        )

    is_custom = type_name in ("", "custom")
    label = type_name.replace("-", " ").removeprefix("vulnerable to ").removesuffix(" vulnerability")
    if is_custom:
        label = readable_label(row["label"].line or row["customLabel"].line)
        if not label or "{" in label:
            label = source or "something unnamed"
    subject = f"{title} {value} to {shorten(label, 60)}" if value else f"{title} to {shorten(label, 60)}"
    names, exceptions = _custom_names(row) if is_custom else (_plain_names(key, type_name), [])
    if not names or not all(map(keeps_its_meaning, names)) or (key != "immune" and value <= 0):
        return Reading(cautions=[f"{subject} is not applied"])

    reading = Reading()
    excepted, doubled = _cases(row)
    exceptions += _phrases(excepted, reading, f"{subject}: except")
    doubled_against = _phrases(doubled, reading, f"{subject}: double against")
    for name in names:
        own_exceptions = [tuple(word for word in phrase if word not in name) for phrase in exceptions]
        reading.defenses.append(
            Defense(key, name, value, tuple(filter(None, own_exceptions)), tuple(doubled_against))
        )
    uncommon = dict.fromkeys(word for name in names for word in name if word not in COMMON_WORDS)
    if uncommon and (is_custom or "weapon" in uncommon or "bright-light" in uncommon):
        reading.cautions.append(
            f"{subject}: add {listed(uncommon, 'and' if len(names) == 1 else 'or')} to the hit"
        )
    return reading


def _plain_names(key: str, type_name: str) -> list[Phrase]:
    if key == "immune" and slug(type_name) == "magic":
        return [("spell",)]  # a magic weapon still harms it
    name = phrase_for(type_name)
    if not name or is_prose(type_name) or "{" in type_name:
        return []
    return [name]


def _custom_names(row: Node) -> tuple[list[Phrase], list[Phrase]]:
    """List what a custom defense is against, and the exceptions in its definition."""
    required, excluded = split_exclusions(row["definition"])
    names = alternatives(required)
    exceptions = alternatives({"or": excluded}) if excluded else []
    if not row["definition"] or names is None or exceptions is None:
        return [], []
    return [name or ("all",) for name in names], exceptions


def _cases(row: Node) -> tuple[list[Node], list[Node]]:
    """List a row's exceptions and what it is doubled against. Older files have both in one sentence."""
    excepted: list[Node] = []
    doubled = row["doubleVs"].elements
    for case in row["exceptions"].elements + row["exception"].elements + row["except"].elements:
        if not isinstance(case.raw, str):
            excepted.append(case)
            continue
        exceptions, *doublings = _DOUBLING.split(case.line)
        exceptions = re.sub(r"^\(?except(?: for| from)? ", "", exceptions, flags=re.IGNORECASE)
        excepted += [Node(name) for name in _names_in(exceptions)]
        doubled += [Node(name) for text in doublings for name in _names_in(text)]
    return excepted[:_MAX_CASES], doubled[:_MAX_CASES]


def _names_in(text: str) -> list[str]:
    if " " in text or "," in text:
        return split_list(text)
    return [text] if text else []  # a slug, which may have `or` inside it


def _phrases(cases: list[Node], reading: Reading, lead: str) -> list[Phrase]:
    """Translate exceptions or doublings. Those that words cannot say are added to the reading's cautions."""
    phrases: list[Phrase] = []
    for case in cases:
        label = readable_label(case["label"].line) or case.line
        translated = alternatives(case["definition"].raw)
        if not translated or not all(translated):
            phrase = phrase_for(label)
            is_plain_name = isinstance(case.raw, str) and not is_prose(label) and "{" not in label
            is_usable = phrase and (is_plain_name or COMMON_WORDS.issuperset(phrase))
            translated = [phrase] if is_usable else []
        if not translated:
            reading.cautions.append(f"{lead} {shorten(label, 60) or 'a special case'}")
        phrases += translated
    return phrases

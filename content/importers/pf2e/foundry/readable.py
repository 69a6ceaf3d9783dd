"""Renders Foundry's descriptions as a stat block prints them, with their rolls, checks and areas in words."""

import re
from functools import lru_cache

from dented.content.importers.pf2e.foundry.amounts import inline_amounts, resolve_number
from dented.content.importers.pf2e.foundry.html import plain_text
from dented.core import limits
from dented.core.text import shorten, titled

# @Kind[target]{label}, where the label is optional and the target may have brackets of its own.
LINK = re.compile(
    r"@(?P<kind>\w{1,20})\[(?P<target>(?:[^\[\]]++|\[[^\[\]]{0,80}+\])*+)\](?:\{(?P<label>[^{}]{0,400}+)\})?"
)
# [[/r 1d4 #rounds]]{label}
_INLINE_ROLL = re.compile(
    r"\[\[(?:/(?P<command>\w{1,20}) )?(?P<target>(?:[^\[\]]++|\[[^\[\]]{0,80}+\])*+)\]\]"
    r"(?:\{(?P<label>[^{}]{0,400}+)\})?"
)
_ACTION_GLYPH = re.compile(r'<span class="(?:action-glyph|pf2-icon)">([^<>]{1,12})</span>')
_GLYPH_WORDS = {
    **dict.fromkeys("1a", "1 action"),
    **dict.fromkeys("2d", "2 actions"),
    **dict.fromkeys("3t", "3 actions"),
    "r": "reaction",
    "f": "free action",
}
_NEXT_CELL = re.compile(r"(?:</p>\s*)?</t[dh]>\s*<t[dh]\b[^<>]*>(?:\s*<p>)?")
_LIST_ITEM = re.compile(r"<li\b[^<>]*>(?:\s*<p>)?")
_RUN_IN_HEADING = re.compile(r"(<p>\s*<strong>[^<>]{1,40}?[^<>:. ]) ?</strong> ?(?=[^<:\s,.;(])")
_EFFECT_PACKS = ("-effects.", "effects-")  # their links only apply Foundry's automation
_DOCUMENT_ID = re.compile(r"(?=.*(?:[0-9]|[A-Z].*[A-Z].*[A-Z]))[A-Za-z0-9]{16}")
_REPEATED_WORD = re.compile(r"\b(basic|DC [0-9]+) \1\b")
_MAX_MARKUP = 10 * limits.NOTE


@lru_cache(maxsize=4096)  # many creatures share a spell or an ability
def readable_text(markup: str, level: int) -> str:
    """Return a description as plain text. `level` is a spell's rank, or else its owner's level."""
    text = markup[:_MAX_MARKUP]
    if "@" in text:
        text = LINK.sub(lambda link: _link_text(link, level), text)
    if "[[" in text:
        text = _INLINE_ROLL.sub(lambda roll: _roll_text(roll, level), text)
    text = _ACTION_GLYPH.sub(_glyph_text, text)
    text = _NEXT_CELL.sub(" | ", text)
    text = _LIST_ITEM.sub("<li>- ", text)
    text = _RUN_IN_HEADING.sub(r"\1: ", text)
    text = plain_text(text)
    if "basic basic" in text or text.count("DC") > 1:
        text = _REPEATED_WORD.sub(r"\1", text)
    return shorten(text, limits.NOTE)


def link_parameters(target: str) -> dict[str, str]:
    """Read `reflex|dc:20|basic`. A bare first word is the `type`, and any other is `true`."""
    parameters = {}
    for position, part in enumerate(target.split("|")):
        name, colon, value = part.partition(":")
        if colon:
            parameters[name.strip()] = value.strip()
        elif position == 0:
            parameters["type"] = name.strip()
        else:
            parameters[name.strip()] = "true"
    return parameters


def _link_text(link: re.Match[str], level: int) -> str:
    kind, target, label = link["kind"], link["target"], link["label"] or ""
    if kind == "Localize":
        return ""
    if kind == "Check":
        return _check_text(link_parameters(target), label, level)
    if kind == "Damage":
        return _damage_text(target, label, level)
    if kind == "Template":
        parameters = link_parameters(target)
        return label or f"{parameters.get('distance', '?')}-foot {parameters.get('type', 'area')}"
    name = label or target.split(".", 4)[-1]
    if any(pack in target for pack in _EFFECT_PACKS) and (not label or "Effect:" in label):
        return ""
    if not label and _DOCUMENT_ID.fullmatch(target.rpartition(".")[2]):
        return "(see its entry)"
    return name


def _check_text(parameters: dict[str, str], label: str, level: int) -> str:
    dc = resolve_number(parameters.get("dc", ""), level)
    if label:
        return f"{label} (DC {dc})" if dc and str(dc) not in label else label
    words = []
    if dc:
        words.append(f"DC {dc}")
    if parameters.get("basic") == "true":
        words.append("basic")
    statistics = parameters.get("type", "").split(",")
    words.append(" or ".join(name if name == "flat" else titled(name) for name in statistics))
    return " ".join(words)


def _damage_text(target: str, label: str, level: int) -> str:
    if any(character.isdigit() for character in label):
        return label
    amounts = inline_amounts(target, level)
    if amounts:
        return " plus ".join(amount.text.removesuffix(" healing") for amount in amounts)
    return label or "variable"


def _roll_text(roll: re.Match[str], level: int) -> str:
    target, label = roll["target"], roll["label"] or ""
    if roll["command"] == "act":
        dc = re.search(r"\bdc=([0-9]{1,3})", target)
        text = label or titled(target.partition(" ")[0])
        is_stated = dc is None or dc[1] in text or dc[1] in roll.string[roll.end() : roll.end() + 20]
        return text if dc is None or is_stated else f"{text} (DC {dc[1]})"
    return label or _damage_text(target.partition("#")[0], "", level)


def _glyph_text(glyph: re.Match[str]) -> str:
    words = _GLYPH_WORDS.get(glyph[1].strip().lower())
    return f"({words or glyph[1]})"

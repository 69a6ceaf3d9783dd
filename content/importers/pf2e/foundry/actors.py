"""Reads the fields that Foundry's hazards, vehicles and creatures have in common."""

from collections.abc import Iterator

from dented.content.importers.json_node import Node
from dented.content.importers.pf2e.draft import Draft
from dented.content.importers.pf2e.foundry.html import plain_text
from dented.content.importers.pf2e.foundry.statlines import StatGroup, format_stats, parse_stats
from dented.core.errors import Refusal
from dented.core.text import slug

_TEXT_FIELDS = ("description", "disable", "routine", "reset")


def new_draft(actor: Node, kind: str) -> Draft:
    """Start a draft with an actor's name and level."""
    if not actor.system["attributes"].fields:
        raise Refusal("It has no attributes, so it is not from the pf2e system or is cut short.")
    draft = Draft(actor["name"].line, kind)
    draft.set_nonempty(level=actor.system["details.level"].number(low=-1))
    return draft


def max_hp(attributes: Node) -> int:
    """Return the stored maximum HP, or the current HP if there is none."""
    return attributes["hp.max"].number() or attributes["hp"].number()


def abilities(actor: Node) -> list[Node]:
    """List an actor's actions and Strikes."""
    return [item for item in actor["items"].elements if item.kind in ("action", "melee")]


def listed_traits(actor: Node) -> list[str]:
    """List the traits that an actor stores, as slugs."""
    names = actor.system["traits.traits"].words or actor.system["traits"].words
    return [slug(name) for name in names]


def mentioned_stats(actor: Node) -> Iterator[tuple[str, StatGroup]]:
    """Yield each group with HP and either Hardness or BT in an actor's texts, after the text's title."""
    texts = [(name.title(), actor.system["details"][name]) for name in _TEXT_FIELDS]
    texts += [(item["name"].line, item.system["description"]) for item in abilities(actor)]
    for title, node in texts:
        text = node.text
        if "ardness" not in text and "BT" not in text:  # a quick test for Hardness or hardness
            continue
        for group in parse_stats(plain_text(text)).groups:
            if "hp" in group.numbers and ("hardness" in group.numbers or "bt" in group.numbers):
                yield title, group


def note_mention(draft: Draft, title: str, group: StatGroup) -> None:
    """Note numbers that a text mentions, and that are not imported as a part."""
    subject = "something"
    if group.starts_line and group.label:
        subject = group.label
    draft.note(f"{title} mentions {subject} with {format_stats(group)}")

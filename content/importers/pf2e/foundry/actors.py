"""What Foundry's hazards, vehicles and creatures have in common."""

from collections.abc import Iterator

from dented.content.importers.json_node import Node
from dented.content.importers.pf2e.draft import Draft
from dented.content.importers.pf2e.foundry.html import plain
from dented.content.importers.pf2e.foundry.statlines import Stats, read_stats, worded
from dented.core.errors import Refusal

_PASSAGES = ("description", "disable", "routine", "reset")


def start(actor: Node, kind: str) -> Draft:
    if not actor.system["attributes"].members:
        raise Refusal("It has no attributes, so it is not from the pf2e system or is cut short.")
    draft = Draft(actor["name"].line, kind)
    draft.give(level=actor.system["details.level"].number(-1))
    return draft


def most_hp(attributes: Node) -> int:
    return attributes["hp.max"].number() or attributes["hp"].number()


def abilities(actor: Node) -> list[Node]:
    return [item for item in actor["items"].each if item.kind in ("action", "melee")]


def mentioned(actor: Node) -> Iterator[tuple[str, Stats]]:
    """Each thing with HP of its own in an actor's texts, with the title of the text."""
    texts = [(name.title(), actor.system["details"][name]) for name in _PASSAGES]
    texts += [(item["name"].line, item.system["description"]) for item in abilities(actor)]
    for title, node in texts:
        if "ardness" in (text := node.text) or "BT" in text:
            for group in read_stats(plain(text)).groups:
                if "hp" in group.numbers and group.numbers.keys() & {"hardness", "bt"}:
                    yield title, group


def note_mention(draft: Draft, title: str, group: Stats) -> None:
    draft.note(f"{title} mentions {(group.opens_line and group.label) or 'something'} with {worded(group)}")

"""Writes the lines of an NPC's stat block that are only read: Speed, senses, skills and the like."""

from dented.content.importers.json_node import Node
from dented.content.importers.pf2e.foundry.attributes import ATTRIBUTES
from dented.content.importers.pf2e.foundry.modifiers import SAVES
from dented.content.importers.pf2e.foundry.readable import readable_text
from dented.core import limits
from dented.core.option_types import Keys
from dented.core.text import shorten, titled


def speed_text(speed: Node) -> str:
    """Write an actor's Speeds: `25 feet, fly 60 feet`."""
    others = speed["otherSpeeds"].elements
    speeds = [f"{other['type'].line} {other.line} feet" for other in others if other.line.isdigit()]
    if speed.line.isdigit() and (speed.line != "0" or not speeds):
        speeds.insert(0, f"{speed.line} feet")
    details = _details(speed["details"])
    return shorten("; ".join(part for part in (", ".join(speeds), details) if part), limits.NAME)


def profile_abilities(actor: Node, items: list[Node]) -> list[Keys]:
    """Return an ability that lists senses, languages, skills and so on, or none if there are none."""
    system = actor.system
    languages = system["details.languages"]
    attributes = [(name.title(), system["abilities"][name]["mod"]) for name in ATTRIBUTES]
    skills = [(titled(name), skill["base"]) for name, skill in system["skills"].fields.items()]
    skills += [(item["name"].line, item.system["mod"]) for item in items if item.kind == "lore"]
    save_details = [system["saves"][name]["saveDetail"] for name in SAVES.values()]
    senses = [_sense(sense) for sense in system["perception.senses"].elements]
    sections = {
        "Senses": [
            *senses,
            _details(system["perception.details"]),
        ],
        "Languages": [*map(titled, languages.words), _details(languages["details"])],
        "Skills": _modifiers(skills),
        "Attributes": _modifiers(attributes),
        "Saves": [_details(node) for node in (system["attributes.allSaves"], *save_details)],
        "Spellcasting": [_spellcasting(item) for item in items if item.kind == "spellcastingentry"],
    }
    lines = [f"{title}: {', '.join(filter(None, parts))}" for title, parts in sections.items() if any(parts)]
    if not lines:
        return []
    return [{"name": "Senses and skills", "text": shorten("\n".join(lines), limits.NOTE)}]


def _details(node: Node) -> str:
    return readable_text(node.line, 0).replace("\n", " ") if node.value else ""


def _modifiers(named: list[tuple[str, Node]]) -> list[str]:
    return [f"{name} {node.value:+}" for name, node in named if isinstance(node.value, int)]


def _sense(sense: Node) -> str:
    text = sense["type"].line.replace("-", " ").replace("low light", "low-light")
    if sense["acuity"].line:
        text += f" ({sense['acuity'].line})"
    if sense["range"].line:
        text += f" {sense['range'].line} feet"
    return text


def _spellcasting(entry: Node) -> str:
    system = entry.system
    facts = [f"DC {system['spelldc.dc'].line}"] if system["spelldc.dc"] else []
    if system["spelldc.value"]:
        facts += _modifiers([("attack", system["spelldc"])])
    if system["prepared"].line == "spontaneous":
        for name, slot in system["slots"].fields.items():
            if slot["max"] and name != "slot0":
                facts.append(f"{slot['max'].line} of rank {name.removeprefix('slot')}")
    return f"{entry['name'].line} ({', '.join(facts)})" if facts else entry["name"].line

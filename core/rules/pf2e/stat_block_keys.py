"""The keys of a stat block, and how they become a thing's fields."""

from collections.abc import Mapping
from typing import Any

from dented.core.catalogue import ScopedCatalogue
from dented.core.dice import notation
from dented.core.errors import Refusal
from dented.core.option_types import (
    COUNT,
    FLAG,
    LINE,
    NAME,
    NOTE,
    POSITIVE,
    SIGNED,
    TEXT,
    Keys,
    Option,
    Value,
    choice,
    number,
    or_none,
    pairs,
    record,
)
from dented.core.rules.pf2e import pack_types
from dented.core.rules.pf2e.model import Ability, Adjusted, Pf2eThing
from dented.core.rules.pf2e.vocabulary import SAVE_SPELLINGS, Kind
from dented.core.state.records import replace
from dented.core.text import cited

_ACTORS: tuple[Kind, ...] = ("creature", "hazard")
_MOST_ABILITIES = 500
_MOST_TEXT = 300_000  # characters, in all of a thing's abilities or spells
_ONE_LINE = Value(lambda raw: " ".join(LINE.read(raw).split()), TEXT.schema)


# These two import the reader of hits only when it is needed, which keeps the start quick.


def _read_strikes(raw: object) -> list[str]:
    from dented.core.rules.pf2e.hit_text import STRIKES

    return STRIKES.read(raw)


def _read_damage(raw: object) -> str:
    from dented.core.rules.pf2e.hit_text import DAMAGE

    return DAMAGE.read(raw)


_ABILITY_FIELDS: dict[str, Value[Any]] = {
    "name": NAME,
    "text": NOTE,
    "cost": _ONE_LINE,
    "dc": COUNT,
    "save": choice("save", ("fort", "ref", "will"), SAVE_SPELLINGS),
    "damage": Value(_read_damage, TEXT.schema),
    "recharge": Value(lambda raw: str(notation.parse(TEXT.read(raw))), {"type": ["string", "integer"]}),
    "limited": FLAG,
}
_ABILITY_FIELD = choice("key", _ABILITY_FIELDS)


def _read_ability(raw: object) -> Keys:
    if not isinstance(raw, dict):
        name, _, text = TEXT.read(raw).partition(":")
        raw = {"name": name, "text": text}
    fields = {_ABILITY_FIELD.read(key): value for key, value in raw.items()}
    if "name" not in fields:
        raise Refusal("Each needs a name.")
    try:
        found = {key: _ABILITY_FIELDS[key].read(value) for key, value in fields.items()}
        if "save" in found and "damage" in found and "dc" not in found:
            raise Refusal("A save needs its dc.")
    except Refusal as refusal:
        raise refusal.within(f"In {cited(fields['name'])}") from None
    return found


def _read_abilities(raw: object) -> list[Keys]:
    """Read a list of tables, a table by name, or `Name: text` with semicolons between."""
    if isinstance(raw, dict):
        raw = [
            (value if isinstance(value, dict) else {"text": value}) | {"name": name}
            for name, value in raw.items()
        ]
    elif not isinstance(raw, list | tuple):
        raw = [piece for piece in TEXT.read(raw).split(";") if piece.strip().lower() not in ("", "none")]
    if len(raw) > _MOST_ABILITIES:
        raise Refusal(f"There are {len(raw):,}, and the limit is {_MOST_ABILITIES}.")
    abilities = [_read_ability(item) for item in raw]
    if sum(len(each.get("text", "")) + len(each.get("cost", "")) for each in abilities) > _MOST_TEXT:
        raise Refusal(f"Their texts come to more than the limit of {_MOST_TEXT:,} characters.")
    return abilities


_ABILITY_SCHEMA = {
    "type": ["object", "string"],
    "properties": {name: value.schema for name, value in _ABILITY_FIELDS.items()},
    "additionalProperties": False,
}
_ABILITIES = Value(
    _read_abilities,
    {"type": ["array", "object"], "items": _ABILITY_SCHEMA, "additionalProperties": _ABILITY_SCHEMA},
)
KEYS = {
    "speed": Option(_ONE_LINE, "Any text, as in 25 feet", _ACTORS),
    "stealth": Option(or_none(number(-1_000, 1_000)), "A hazard's initiative", _ACTORS),
    "complex": Option(FLAG, "A hazard that takes turns, and so is worth full XP", ("hazard",)),
    "strikes": Option(
        Value(_read_strikes, {"type": ["array", "string"], "items": {"type": "string"}}),
        'As in "jaws +9 1d6+2 piercing plus Grab; claw +9 1d4+2 slashing agile"',
        _ACTORS,
    ),
    "abilities": Option(_ABILITIES, 'As in "Ferocity: text"; a pack can give more'),
    "spells": Option(_ABILITIES, "Like abilities", _ACTORS),
    "adjust": Option(
        choice("adjustment", ("elite", "weak", "none")),
        "The word elite or weak can also stand alone",
        _ACTORS,
        bare_words=("elite", "weak"),
    ),
    "heightened": Option(
        record(**{"from": POSITIVE, "every": POSITIVE, "hp": COUNT}),
        "In a pack: a wall spell's lowest rank, and the HP that it gains every so many ranks",
        ("object",),
    ),
}
_BY_LEVEL = pairs(Value(lambda raw: str(SIGNED.read(raw)), TEXT.schema), SIGNED, "5:20")
TABLES = {
    "adjustments": Option(record(numbers=SIGNED, level=_BY_LEVEL, hp=_BY_LEVEL), "Elite and weak"),
    "xp": Option(COUNT, "A foe's XP, by how far its level is above the party's"),
    "threats": Option(record(xp=COUNT, each=COUNT), "The XP of a threat for four PCs, and for each other"),
}


def _ability(fields: Keys, catalogue: ScopedCatalogue) -> Ability:
    ability = Ability(**fields)
    return replace(ability, damage=pack_types.with_groups(ability.damage, catalogue))


def configure(thing: Pf2eThing, keys: Keys, catalogue: ScopedCatalogue) -> Pf2eThing:
    """Apply the keys that are only kept: Speed, Strikes, abilities and the like."""
    thing = replace(thing, **{name: keys[name] for name in ("speed", "stealth", "complex") if name in keys})
    if "strikes" in keys:
        thing = replace(
            thing, strikes=tuple(pack_types.with_groups(text, catalogue) for text in keys["strikes"])
        )
    if "abilities" in keys:
        thing = replace(thing, abilities=tuple(_ability(fields, catalogue) for fields in keys["abilities"]))
    if "spells" in keys:
        thing = replace(thing, spells=tuple(_ability(fields, catalogue) for fields in keys["spells"]))
    if "heightened" in keys:
        row = keys["heightened"]
        thing = replace(thing, heightened=(row["from"], row["every"], row["hp"]))
    return thing


def template(thing: Pf2eThing) -> Keys:
    """Give the keys that would add this stat block again."""
    keys: Keys = {
        "speed": thing.speed,
        "complex": thing.complex,
        "adjust": thing.adjusted.name if thing.adjusted else "",
        "strikes": list(thing.strikes),
        "abilities": [ability.as_keys() for ability in thing.abilities],
        "spells": [spell.as_keys() for spell in thing.spells],
        "heightened": dict(zip(("from", "every", "hp"), thing.heightened or (), strict=False)),
    }
    keys = {name: value for name, value in keys.items() if value}
    return keys if thing.stealth is None else keys | {"stealth": thing.stealth}


def _for_level(changes: Mapping[str, int], level: int) -> int:
    """Give the change that is listed for the highest level that this one reaches, or else the lowest."""
    rows = sorted((int(start), change) for start, change in changes.items())
    return max((row for row in rows if row[0] <= level), default=rows[0] if rows else (0, 0))[1]


def with_adjustment(thing: Pf2eThing, name: str, catalogue: ScopedCatalogue) -> Pf2eThing:
    """Make a thing elite, weak or neither, in place of any earlier adjustment. Damage taken stays."""
    earlier = thing.adjusted or Adjusted("none", 0, 0, 0)
    level = thing.level - earlier.level
    max_hp = max(1, thing.max_hp - earlier.hp) if thing.max_hp else 0
    adjusted = None
    if name != "none":
        row = catalogue.need("adjustments", name, "adjustment", key="adjust").keys["value"]
        hp_change = max(1 - max_hp, _for_level(row["hp"], level)) if max_hp else 0
        adjusted = Adjusted(name, row["numbers"], _for_level(row["level"], level), hp_change)
        level += adjusted.level
        max_hp += adjusted.hp
    hp = thing.hp + max_hp - thing.max_hp - (earlier.owed if thing.hp == 1 else 0)
    if thing.hp and hp < 1:
        adjusted = replace(adjusted, owed=1 - hp) if adjusted else None
    hp = max(1, hp) if thing.hp else 0
    bt = None if thing.bt is None else min(thing.bt, max_hp)
    return replace(thing, adjusted=adjusted, level=level, max_hp=max_hp, hp=hp, bt=bt)


def with_rank(thing: Pf2eThing, rank: int) -> Pf2eThing:
    """Cast a wall spell at another rank. Damage taken stays."""
    assert thing.heightened
    lowest, every, hp_each = thing.heightened
    if rank < lowest:
        raise Refusal(f"{thing.name} has a rank of {lowest} or more.", keys=["rank"])
    gain = hp_each * ((rank - lowest) // every - ((thing.rank or rank) - lowest) // every)
    hp = max(1, thing.hp + gain) if thing.hp else 0
    return replace(thing, rank=rank, max_hp=max(1, thing.max_hp + gain), hp=hp)

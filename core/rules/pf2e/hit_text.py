"""Reads damage that is written out in full: a Strike's, an ability's, and what `rend=` does to gear."""

import re
from functools import lru_cache

from msgspec import Struct

from dented.core.dice import notation
from dented.core.dice.damage_text import damage_words, needs_own_amount
from dented.core.dice.notation import Dice
from dented.core.errors import Refusal, Unknown
from dented.core.option_types import COUNT, SIGNED, TEXT, Value, check_length, or_none, phrases
from dented.core.rules.pf2e import pack_types
from dented.core.rules.pf2e.damage import Blow
from dented.core.rules.pf2e.defenses import standard_phrase
from dented.core.rules.pf2e.hits import ADAMANTINE, Hit, Rend, TypedAmount
from dented.core.rules.pf2e.vocabulary import CATEGORIES, RARE_TRAITS, SHORT_TYPES, TRAITS, TYPES
from dented.core.spelling import near_miss, unknown
from dented.core.state.records import replace
from dented.core.text import checked_name, cited, clean, normalize, slug

STRIKE_EXAMPLE = "jaws +9 1d6+2 piercing"
_OPTION = re.compile(r"""(\w+)=(?:"([^"]*)"|'([^']*)'|([^\s,)]+))""")
_PRINTED_DICE_TRAIT = re.compile(r"\b(deadly|fatal)[ -]([0-9]*d[0-9]+)", re.IGNORECASE)
_NAME_AND_BONUS = re.compile(r"(.+?) ([+-][0-9]+)(?![^\s,(])(.*)")
_RIDERS = re.compile(r"(?:^| )plus (?![0-9(]|d[0-9])", re.IGNORECASE)
_WEAPON_TRAITS = ("agile", "finesse", "ranged", "nonlethal", "corrosive", "no-map")
_NO_PENALTY = ("nomap", "nomultipleattackpenalty")
_OPTIONS = ("deadly", "fatal", "razing", "ignore", "adamantine", "rend", "bypass")
_SHORTEST_GUARDED = 4
_LONGEST_TEXT = 500
IGNORED_HARDNESS = or_none(COUNT, "all")


class Strike(Struct, frozen=True):
    """One of a creature's or a hazard's attacks."""

    name: str
    bonus: int
    hit: Hit
    traits: tuple[str, ...]  # all of them, with those that are not the hit's, such as agile
    riders: tuple[str, ...]  # such as Grab


def described(amount: TypedAmount, word: str) -> TypedAmount:
    """Give an amount the type or the category that a word names."""
    for category in CATEGORIES:
        if word == category:
            if amount.category:
                raise needs_own_amount(word)
            return replace(amount, category=category)
    if amount.type:
        raise needs_own_amount(word)
    return replace(amount, type=word)


def _read_weapon_dice(raw: object) -> Dice:
    text = TEXT.read(raw)
    dice = notation.parse(f"d{text}" if text.isdecimal() else text)
    if len(dice.pools) != 1 or dice != Dice((notation.Pool(dice.number, dice.pools[0].sides),)):
        raise Refusal(f"{cited(raw)} should be dice of one size, as in d10 or 2d10.")
    return dice


WEAPON_DICE = Value(_read_weapon_dice, TEXT.schema, ("d6", "d8", "d10", "d12"))


def _take_options(text: str) -> tuple[str, dict[str, str]]:
    """Take each `key=value` out of a text."""
    options = {}
    text = _PRINTED_DICE_TRAIT.sub(r"\1=\2", text)
    for match in _OPTION.finditer(text):
        name = match[1].lower()
        if name not in _OPTIONS:
            raise unknown("option", name, _OPTIONS)
        options[name] = match[2] or match[3] or match[4] or ""
    return _OPTION.sub(" ", text), options


def _amounts_and_traits(text: str) -> tuple[list[TypedAmount], list[str]]:
    """Read amounts and their words. Any word is a trait, unless it looks like a slip for a known one."""
    text = re.sub(r"\(([^()0-9][^()]*)\)", r" \1 ", text)  # traits in brackets, as printed
    text = re.sub(
        r"\b(reach|range|increment|thrown|volley|reload) ([0-9]+)(?: f(?:ee)?t\.?)?", r"\1-\2", text
    )
    amounts = [TypedAmount(Dice())]  # traits can come before the first amount
    traits: list[str] = []
    words = damage_words(f"0 fire {text}", STRIKE_EXAMPLE)[2:]
    while words:
        word = words.pop(0)
        if isinstance(word, Dice):
            amounts.append(TypedAmount(word))
            continue
        if words and isinstance(words[0], str) and standard_phrase(f"{word} {words[0]}") in TRAITS:
            word = f"{word} {words.pop(0)}"
        standard = SHORT_TYPES.get(word) or standard_phrase(word)
        if len(amounts) > 1 and standard in (*TYPES, *CATEGORIES):
            amounts[-1] = described(amounts[-1], standard)
        elif len(amounts) > 1 and not amounts[-1].type and words and words[0] in pack_types.GROUPS:
            amounts[-1] = described(amounts[-1], pack_types.named(slug(word), str(words.pop(0))))
        else:
            _check_is_no_slip(standard)
            traits += standard.split()
    return amounts[1:], list(dict.fromkeys(traits))


def _check_is_no_slip(word: str) -> None:
    known = (*TYPES, *CATEGORIES, *TRAITS, *_WEAPON_TRAITS)
    if word in TYPES:
        raise needs_own_amount(word)
    is_guarded = len(word) >= _SHORTEST_GUARDED and word not in known and word not in RARE_TRAITS
    if is_guarded and (meant := near_miss(word, known)):
        raise Unknown(f"Unknown damage type or trait {cited(word)}.", word=word, suggestion=meant)


def _hit(text: str, options: dict[str, str]) -> tuple[Hit, tuple[str, ...]]:
    if "bypass" in options:
        raise Refusal('bypass= goes inside rend=, as in rend="same bypass=acid".')
    amounts, traits = _amounts_and_traits(text)
    blow = Blow(
        nonlethal="nonlethal" in traits,
        adamantine=COUNT.read(options.get("adamantine", ADAMANTINE if "adamantine" in traits else 0)),
        razing=COUNT.read(options.get("razing", 0)),
        ignore=IGNORED_HARDNESS.read(options.get("ignore", 0)),
        traits=tuple(trait for trait in traits if trait not in _WEAPON_TRAITS),
    )
    hit = Hit(
        tuple(amounts),
        blow,
        deadly=WEAPON_DICE.read(options["deadly"]) if "deadly" in options else None,
        fatal=WEAPON_DICE.read(options["fatal"]) if "fatal" in options else None,
        doubles_numbers=True,
        is_from_stat_block=True,
        rend=parse_rend(options["rend"]) if "rend" in options else None,
        is_corrosive="corrosive" in traits,
    )
    return hit, tuple(traits)


@lru_cache(maxsize=1024)
def parse_damage(text: str) -> Hit:
    """Read an ability's damage."""
    hit, _ = _hit(*_take_options(text))
    if not hit.amounts:
        raise Refusal(f"{cited(text)} needs an amount of damage, as in 9d6 fire.")
    return hit


@lru_cache(maxsize=1024)
def parse_strike(text: str) -> Strike:
    """Read `jaws +9 1d6+2 piercing agile plus Grab`."""
    parts = _NAME_AND_BONUS.fullmatch(notation.plain_signs(text))
    if not parts:
        raise Refusal(
            f"{cited(text)} needs a name, a bonus with its sign, and damage, as in {STRIKE_EXAMPLE}."
        )
    rest, options = _take_options(re.sub(r"\[[-+/0-9]*\]|\bDamage\b", " ", parts[3]))
    rest, *riders = _RIDERS.split(rest, maxsplit=1)
    extras = phrases(riders)
    if any(normalize(rider) in _NO_PENALTY for rider in extras):
        extras = [rider for rider in extras if normalize(rider) not in _NO_PENALTY]
        rest += " no-map"
    hit, traits = _hit(rest, options)
    if "magical" not in traits and "nonmagical" not in traits:
        hit = replace(hit, options=replace(hit.options, traits=(*hit.options.traits, "nonmagical")))
    return Strike(checked_name(text[: parts.end(1)]), SIGNED.read(parts[2]), hit, traits, tuple(extras))


def parse_rend(text: str) -> Rend:
    """Read `3d6 acid to sword ignore=all`, `same` or `break 12`, any of them with `on crit`."""
    rest, options = _take_options(text)
    rest, crits = re.subn(r"\bon (?:a )?crit(?:ical(?: hit)?)?\b", " ", rest, flags=re.IGNORECASE)
    effect, *piece = re.split(r"\sto\s", f" {rest} ", maxsplit=1, flags=re.IGNORECASE)
    effect = " ".join(effect.lower().split())
    if options.keys() - {"ignore", "bypass"} or not effect:
        raise Refusal(f'{cited(text)} should be damage, same or break, as in "3d6 acid to sword ignore=all".')
    ignore = IGNORED_HARDNESS.read(options.get("ignore", 0))
    rend = Rend("damage", to=piece[0].strip() if piece else "", ignore=ignore, only_on_crit=bool(crits))
    if bypass := options.get("bypass", "").lower():
        rend = replace(rend, bypass=bypass if bypass in TYPES else COUNT.read(bypass))
    if effect in ("same", "same doubled"):
        return replace(rend, effect="same", keeps_doubling=effect != "same")
    if effect.split()[0] == "break":
        limit = effect.removeprefix("break").strip()
        return replace(rend, effect="break", most_hardness=COUNT.read(limit) if limit else None)
    amounts, traits = _amounts_and_traits(effect)
    if not amounts or any(amount.category for amount in amounts) or not set(traits) <= set(TRAITS):
        raise Refusal(f'{cited(text)} should be damage, same or break, as in "7 acid".')
    return replace(rend, amounts=tuple(amounts), traits=tuple(traits))


def _one_line(raw: object) -> str:
    text = " ".join(clean(TEXT.read(raw)).split())
    if len(text) > _LONGEST_TEXT:
        raise Refusal(f"{cited(text)} has {len(text):,} characters, and the limit is {_LONGEST_TEXT:,}.")
    return text


def _read_strikes(raw: object) -> list[str]:
    items = raw if isinstance(raw, list | tuple) else re.split("[;\n]", TEXT.read(raw))
    check_length(items)
    texts = [_one_line(item) for item in items]
    texts = [text for text in texts if slug(text) not in ("", "none")]
    for text in texts:
        try:
            parse_strike(text)
        except Refusal as refusal:
            raise refusal.within(f"In {cited(text)}") from None
    return texts


def _read_damage(raw: object) -> str:
    text = _one_line(raw)
    parse_damage(text)
    return text


STRIKES = Value(
    _read_strikes, {"anyOf": [{"type": "array", "items": {"type": "string"}}, {"type": "string"}]}
)
DAMAGE = Value(_read_damage, TEXT.schema)
REND = Value(lambda raw: parse_rend(TEXT.read(raw)), TEXT.schema, ("same", "break"))

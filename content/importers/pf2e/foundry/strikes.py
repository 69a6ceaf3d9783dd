"""Reads an NPC's or a hazard's Strikes."""

import re

from msgspec import Struct, structs

from dented.content.importers.json_node import Node
from dented.content.importers.pf2e.draft import Draft, is_accepted
from dented.content.importers.pf2e.foundry.amounts import Amount, hit_text, new_amount, resolve_dice
from dented.content.importers.pf2e.foundry.rends import find_rend
from dented.content.importers.pf2e.foundry.rule_elements import ActorRules
from dented.content.importers.pf2e.foundry.strike_rules import traits_from_rules
from dented.content.importers.pf2e.foundry.strike_traits import strike_traits
from dented.core import limits
from dented.core.errors import Refusal
from dented.core.text import cited, normalize, shorten, slug, titled

_NOT_IN_NAME = re.compile(r'(?<!\w)[+-][0-9]+|[;"=.,:+]')
_NOT_IN_RIDER = re.compile(r'[;"=,]')
_MAX_NAME = 60
_MAX_STRIKES = 40


class Strike(Struct, frozen=True):
    """A Strike that has not yet been written as text."""

    name: str
    bonus: int
    amounts: tuple[Amount, ...]
    traits: tuple[str, ...]
    riders: tuple[str, ...]
    rend: str = ""

    @property
    def text(self) -> str:
        """The Strike as a pack has it: `jaws +9 1d6+2 piercing agile plus Grab`."""
        words = [self.name, f"{self.bonus:+}", hit_text(self.amounts), *self.traits]
        if self.rend:
            words.append(f'rend="{self.rend}"')
        if self.riders:
            words.append(f"plus {', '.join(self.riders)}")
        return " ".join(word for word in words if word)


def read_strikes(draft: Draft, items: list[Node], rules: ActorRules) -> list[Strike]:
    """Read Foundry's `melee` items, in order and with distinct names. Note any that cannot be read."""
    ability_names = {}
    for item in items:
        if item.kind == "action":
            name = item["name"].line
            ability_names[slug(name)] = name
            ability_names.setdefault(item.system["slug"].line, name)  # which a copied ability may have kept
    strikes: list[Strike] = []
    for item in items:
        if item.kind != "melee":
            continue
        try:
            if len(strikes) == _MAX_STRIKES:
                raise Refusal(f"Only the first {_MAX_STRIKES} Strikes are kept")
            strike = _read_strike(item, ability_names, rules, draft.keys.get("level", 0))
        except Refusal as refusal:
            draft.note_left_out(item["name"].line, refusal)
        else:
            strikes.append(_distinctly_named(strike, strikes))
    return strikes


def with_rend(strikes: list[Strike], name: str, text: str, *, is_passive: bool) -> list[Strike]:
    """Apply an ability, if it harms gear. One that takes actions becomes a Strike of its own name."""
    rend = find_rend(text)
    if rend is None:
        return strikes
    changed = list(strikes)
    for index, strike in enumerate(strikes):
        is_meant = rend.names(strike.name) or name in strike.riders
        if strike.rend or not (is_meant or (rend.is_for_any_melee and "ranged" not in strike.traits)):
            continue
        riders = list(strike.riders)
        if is_passive and _rider(name) not in riders:
            riders.append(_rider(name))
        rending = structs.replace(strike, rend=rend.option, riders=tuple(riders))
        if not is_passive:
            return [*strikes, _distinctly_named(structs.replace(rending, name=_strike_name(name)), strikes)]
        changed[index] = rending
    return changed


def write_strikes(draft: Draft, strikes: list[Strike]) -> None:
    """Set a draft's `strikes`. Whatever a pack cannot hold is left out, with a note."""
    texts = []
    for strike in strikes:
        if is_accepted("strikes", [strike.text]):
            texts.append(strike.text)
            continue
        plain = Strike(strike.name, strike.bonus, strike.amounts, (), ())
        if not is_accepted("strikes", [plain.text]):
            draft.note(f"Its Strike is left out: {strike.text}")
            continue
        texts.append(_accepted_part(plain, strike).text)
        draft.note(f"Part of its Strike is left out. In full: {strike.text}")
    draft.set_nonempty(strikes=texts)


def _accepted_part(plain: Strike, full: Strike) -> Strike:
    """Add to a plain Strike each trait of the full one that is accepted, and its rend and riders if so."""
    kept = plain
    for trait in full.traits[:_MAX_STRIKES]:
        kept = _if_accepted(structs.replace(kept, traits=(*kept.traits, trait)), kept)
    kept = _if_accepted(structs.replace(kept, rend=full.rend), kept)
    return _if_accepted(structs.replace(kept, riders=full.riders), kept)


def _if_accepted(strike: Strike, otherwise: Strike) -> Strike:
    return strike if is_accepted("strikes", [strike.text]) else otherwise


def _read_strike(item: Node, ability_names: dict[str, str], rules: ActorRules, level: int) -> Strike:
    system = item.system
    amounts = []
    rolls = system["damageRolls"]
    for roll in list(rolls.fields.values()) or rolls.elements:
        if roll["damage"].is_blank:
            continue
        dice = resolve_dice(roll["damage"].line, level)
        if not dice:
            raise Refusal(f"Its damage, {cited(roll['damage'].line)}, is not dice")
        if dice != "0":
            amounts.append(new_amount(dice, (roll["damageType"].line, roll["category"].line)))
    amounts.sort(key=lambda amount: bool(amount.category))  # elite and weak change the first amount
    effects = system["attackEffects"]
    riders = [ability_names.get(effect) or titled(effect) for effect in effects.words]
    riders.append(effects["custom"].line)
    traits = strike_traits(item, amounts[0].dice if amounts else "")
    traits += traits_from_rules(rules, item, traits)
    return Strike(
        _strike_name(item["name"].line),
        system["bonus"].number(-limits.NUMBER),
        tuple(amounts),
        tuple(dict.fromkeys(traits)),
        tuple(dict.fromkeys(_rider(rider) for rider in riders if _rider(rider))),
    )


def _strike_name(name: str) -> str:
    words = _NOT_IN_NAME.sub(" ", name).lower().split()
    return " ".join(words)[:_MAX_NAME].strip() or "strike"


def _rider(name: str) -> str:
    return shorten(" ".join(_NOT_IN_RIDER.sub(" ", name).split()), _MAX_NAME)


def _distinctly_named(strike: Strike, earlier: list[Strike]) -> Strike:
    """Rename a Strike whose name is taken: `thrown dagger`, `melee dagger`, or else `dagger 2`."""
    taken = {normalize(other.name): other for other in earlier}
    namesake = taken.get(normalize(strike.name))
    if namesake is None:
        return strike
    names = [f"{strike.name} {number}" for number in range(2, len(earlier) + 3)]
    if "ranged" in strike.traits and "ranged" not in namesake.traits:
        is_thrown = any(trait.startswith("thrown") for trait in strike.traits)
        names.insert(0, f"{'thrown' if is_thrown else 'ranged'} {strike.name}")
    elif "ranged" in namesake.traits and "ranged" not in strike.traits:
        names.insert(0, f"melee {strike.name}")
    return structs.replace(strike, name=next(name for name in names if normalize(name) not in taken))

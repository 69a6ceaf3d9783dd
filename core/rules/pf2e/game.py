"""Pathfinder, put together from its parts."""

from dented.core.dice.rolls import Throw
from dented.core.events.base import events_in
from dented.core.rules.interface import Game
from dented.core.rules.pf2e import (
    display,
    events,
    options,
    stat_block_events,
    stats,
    turn_events,
    turns,
    vocabulary,
)
from dented.core.rules.pf2e.model import Pf2eThing

GAME: Game[Pf2eThing] = Game(
    id="pf2e",
    title="Pathfinder 2e",
    summary="Hardness, HP and Broken Threshold",
    thing_type=Pf2eThing,
    kinds=vocabulary.KINDS,
    tones={
        "intact": "good",
        "up": "good",
        "broken": "bad",
        "unconscious": "warn",
        "dying": "bad",
        "destroyed": "gone",
        "dead": "gone",
    },
    examples={
        "object": "as Altar hardness=8 hp=32",
        "hazard": "as Trap hardness=8 hp=32 ac=18",
        "creature": "as Ilse hp=30 ac=18 pc",
        "shield": "on ilse hardness=5 hp=20 bonus=2",
        "armor": "on ilse hardness=9 hp=36 category=heavy",
    },
    initiative=Throw("initiative", "", 20),
    stats=stats,
    display=display,
    turns=turns,
    events=events_in(events, stat_block_events, turn_events),
    keys=options.KEYS,
    material_keys=options.MATERIAL_KEYS,
    long_names=options.LONG_NAMES,
    tables=options.TABLES,
    condition_keys=options.CONDITION_KEYS,
    counts_on_creator=True,
    keeps_copies=True,
    saves=vocabulary.SAVES,
    headings=("AC", "HP", ""),
    demo=(
        'add wood-door as "Library Door"',
        "add creature as Champion hp=80 ac=24 level=5 fort=12 ref=9 will=11 deals=slashing pc",
        'add sturdy-shield-minor as "Sturdy Shield" on champion',
        "add full-plate on champion",
        "add creature as Wizard hp=46 ac=20 level=5 fort=9 ref=10 will=12 pc",
        "add creature as Ranger hp=63 ac=22 level=5 fort=11 ref=14 will=10 deals=piercing,silver pc",
        "add creature x2 as Cultist hp=30 ac=17 level=2 fort=7 ref=9 will=6 perception=7"
        ' strikes="sickle +10 1d4+5 slashing agile; sling +9 1d6+2 bludgeoning ranged"',
        'add creature as "Ink Horror" hp=75 ac=21 level=5 fort=14 ref=10 will=11 perception=12'
        ' resist="physical 5 (except silver)" weak=holy:5 immune=poison'
        ' strikes="tendril +15 2d8+6 bludgeoning plus Grab; spittle +13 2d6+2 acid ranged rend=same"',
        'add spinning-blade-pillar as "Blade Pillar" hidden=no',
        "add table",
        "init ranger 24",
        "init ink 21",
        "init champion 19",
        "init cultist* 17",
        "init blade 14",
        "init wizard 9",
        "next",
        "hit door 18 slashing",
        "hit cultist1 17 by=ranger",
        "cond cultist* frightened 2",
        "persist cultist2 1d6 fire",
        "next",
        "block champion 19 bludgeoning",
    ),
)

"""The smallest game that Dented can play: things have grit, and hits wear it down."""

from dented.core.dice.rolls import Throw
from dented.core.events.base import ThingEvent
from dented.core.option_types import COUNT, Option
from dented.core.rules.interface import Display, Game, Gauge, Stats, TurnHooks
from dented.core.state.records import Thing, replace


class ToyThing(Thing, frozen=True):
    grit: int = 0
    max_grit: int = 0

    @property
    def state(self):
        return "sound" if self.grit else "spent"


class WornDown(ThingEvent, frozen=True, tag="worn-down"):
    amount: int

    def text(self):
        return f"loses {self.amount} grit"


class ToyStats(Stats):
    def configure(self, thing, keys, catalogue, *, new):
        return replace(thing, grit=keys["grit"], max_grit=keys["grit"])

    def template(self, thing):
        return {"grit": thing.max_grit}

    def editable(self, thing):
        return {"grit": thing.grit}


class ToyDisplay(Display):
    def gauge(self, thing):
        return Gauge("Grit", thing.grit, thing.max_grit, f"{thing.grit}/{thing.max_grit}")

    def brief(self, thing):
        return str(thing.grit)


class ToyTurns(TurnHooks):
    pass


GAME = Game(
    id="toy",
    title="Toy",
    summary="Grit",
    thing_type=ToyThing,
    kinds=("object",),
    tones={"sound": "good", "spent": "gone"},
    examples={"object": "grit=3"},
    initiative=Throw("initiative", "", 6),
    stats=ToyStats(),
    display=ToyDisplay(),
    turns=ToyTurns(),
    events=(WornDown,),
    keys={"grit": Option(COUNT, "Grit")},
)

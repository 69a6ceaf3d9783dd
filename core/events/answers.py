"""Events of commands that only answer. They are never stored."""

from dented.core.dice.rolls import RolledDice
from dented.core.events.base import Event, Subject
from dented.core.text import counted, listed


class DiceRolled(Event, frozen=True, tag="rolled"):
    """Dice were rolled for no rule in particular."""

    dice: RolledDice

    def text(self) -> str:
        return f"{self.dice} = {self.dice.total}"


class AboutToRoll(Event, frozen=True, tag="about-to-roll"):
    """A preview of `roll`."""

    dice: str

    def text(self) -> str:
        return f"Roll {self.dice}"


class AboutToStrike(Event, frozen=True, tag="about-to-strike"):
    """A preview of a Strike, whose dice are not yet rolled."""

    by: Subject
    name: str
    bonus: int
    others: tuple[str, ...]  # its other Strikes

    def text(self) -> str:
        text = f"{self.by.name}'s {self.name}, at {self.bonus:+}."
        return f"{text} It also has {listed(self.others, 'and')}." if self.others else text


class AboutToSave(Event, frozen=True, tag="about-to-save"):
    """A preview of `save`."""

    entry: str
    pack: str
    things: tuple[Subject, ...]
    whole_scene: bool

    def text(self) -> str:
        what = (
            f"this scene ({counted(len(self.things), 'thing')})" if self.whole_scene else self.things[0].name
        )
        return f"Save {what} as {self.entry} in {self.pack or 'your own pack'}."


class AboutToReload(Event, frozen=True, tag="about-to-reload"):
    """A preview of `reload`."""

    def text(self) -> str:
        return "Read the packs again."


class AboutToSolve(Event, frozen=True, tag="about-to-solve"):
    """Odds were asked for, and are being worked out."""

    thing: Subject

    def text(self) -> str:
        return f"Odds for {self.thing.name}."


class PacksReport(Event, frozen=True, tag="packs"):
    """What came of saving to a pack, or of reading the packs again."""

    report: str

    def text(self) -> str:
        return self.report

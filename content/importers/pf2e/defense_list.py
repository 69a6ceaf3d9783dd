"""Collects a draft's immunities, weaknesses and resistances, and writes them as a pack's keys."""

from collections.abc import Iterable

from msgspec import Struct, structs

from dented.content.importers.pf2e.defense_words import Phrase, keeps_its_meaning
from dented.content.importers.pf2e.draft import Draft, is_accepted
from dented.core.errors import Refusal
from dented.core.text import listed

# By a pack's three keys for defenses.
TITLES = {"immune": "immunity", "weak": "weakness", "resist": "resistance"}
_MAX_DEFENSES = 200


class Defense(Struct, frozen=True):
    """One immunity, weakness or resistance."""

    key: str  # immune, weak or resist
    name: Phrase
    value: int = 0
    exceptions: tuple[Phrase, ...] = ()
    doubled_against: tuple[Phrase, ...] = ()

    @property
    def text(self) -> str:
        """The defense as a pack has it: `all 5 (except force or spirit; double vs. nonmagical)`."""
        text = " ".join(self.name)
        if self.key != "immune":
            text += f" {self.value}"
        clauses = []
        if self.exceptions:
            clauses.append(f"except {_alternatives(self.exceptions)}")
        if self.doubled_against:
            clauses.append(f"double vs. {_alternatives(self.doubled_against)}")
        return f"{text} ({'; '.join(clauses)})" if clauses else text


def _alternatives(phrases: tuple[Phrase, ...]) -> str:
    return listed((" ".join(phrase) for phrase in phrases), most=len(phrases))


class DefenseList:
    """The defenses of one draft. Of two that differ only in value, the higher is kept."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._defenses: dict[tuple[str, Phrase, frozenset[Phrase]], Defense] = {}

    def add(self, defense: Defense) -> None:
        """Add a defense. Whatever part of it a pack cannot hold becomes a caution."""
        title = f"{TITLES[defense.key].capitalize()} to {' '.join(defense.name)}"
        bare = Defense(defense.key, defense.name, defense.value)
        if not is_accepted(bare.key, bare.text):
            self._draft.caution(f"{title} {defense.value or ''}".strip() + " is not applied")
            return
        defense = structs.replace(
            defense,
            exceptions=self._accepted(bare, "exceptions", defense.exceptions, f"{title}: except"),
            doubled_against=self._accepted(
                bare, "doubled_against", defense.doubled_against, f"{title}: double against"
            ),
        )
        identity = (defense.key, defense.name, frozenset(defense.exceptions))
        existing = self._defenses.get(identity)
        if existing is None or existing.value < defense.value:
            self._defenses[identity] = defense
        if len(self._defenses) > _MAX_DEFENSES:
            raise Refusal(f"It lists more than {_MAX_DEFENSES} defenses. Remove some.")

    def _accepted(
        self, bare: Defense, field: str, phrases: Iterable[Phrase], lead: str
    ) -> tuple[Phrase, ...]:
        accepted = []
        for phrase in dict.fromkeys(phrases):
            text = structs.replace(bare, **{field: (phrase,)}).text
            if keeps_its_meaning(phrase) and is_accepted(bare.key, text):
                accepted.append(phrase)
            else:
                self._draft.caution(f"{lead} {' '.join(phrase)}")
        return tuple(accepted)

    def remove(self, key: str, name: Phrase) -> None:
        """Remove every defense of one kind against one thing."""
        self._defenses = {
            identity: defense
            for identity, defense in self._defenses.items()
            if (defense.key, defense.name) != (key, name)
        }

    def write(self) -> None:
        """Set the draft's `immune`, `weak` and `resist`."""
        for key in TITLES:
            texts = [defense.text for defense in self._defenses.values() if defense.key == key]
            self._draft.set_nonempty(**{key: ", ".join(texts)})

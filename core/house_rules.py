"""House rules: a session's own copies of table rows and conditions, used in place of the built-in ones."""

from collections.abc import Iterable, Sequence

from dented.core.catalogue import Catalogue, Entry
from dented.core.errors import Refusal
from dented.core.text import normalize


class HouseCatalogue:
    """A catalogue in which some house rules come first."""

    def __init__(self, catalogue: Catalogue, game_id: str, rules: Sequence[Entry]) -> None:
        self._catalogue = catalogue
        self._game_id = game_id
        self._rules = rules
        self._by_name = {(rule.section, normalize(name)): rule for rule in rules for name in rule.aliases}
        self._by_name |= {(rule.section, normalize(rule.id)): rule for rule in rules}

    def get(self, sections: Sequence[str], word: str, within: str = "") -> Entry | None:
        """Find the entry that a word names. Another pack still means its own, where it has one."""
        pack, _, name = word.rpartition(":")
        rule = self._by_name.get((sections[0], normalize(name)))
        if rule is None or pack.lower() not in ("", self._game_id, rule.pack):
            found = self._catalogue.get(sections, word, within)
            if found and found.pack == self._game_id:  # perhaps by an alias that the house rule lacks
                return self._by_name.get((found.section, normalize(found.id)), found)
            return found
        if not pack and within not in ("", self._game_id, rule.pack):
            return self._catalogue.get(sections, f"{within}:{name}") or rule
        return rule

    def ids(self, section: str, pack: str = "") -> Sequence[str]:
        """List the ids in a section. House rules count as built in."""
        own = [rule.id for rule in self._rules if rule.section == section and pack in ("", self._game_id)]
        return list(dict.fromkeys((*self._catalogue.ids(section, pack), *own)))

    def missing(self, what: str, sections: Sequence[str], word: str, also: Iterable[str] = ()) -> Refusal:
        """Make the refusal for a word that names nothing."""
        return self._catalogue.missing(what, sections, word, also)


def under_house_rules(catalogue: Catalogue, game_id: str, rules: Sequence[Entry]) -> Catalogue:
    """Give a catalogue as a session with these house rules sees it."""
    return HouseCatalogue(catalogue, game_id, rules) if rules else catalogue

"""Finds every problem in a pack: the loader's, and whatever would be refused at the table."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from dented.content.catalogue.library import Library
from dented.content.packs.loader import MISSPELT, Reading, Site, read_in_full
from dented.content.packs.model import Pack, Problem
from dented.core import limits
from dented.core.blueprints import ADDABLE
from dented.core.catalogue import Entry, ScopedCatalogue
from dented.core.commands.args import Args
from dented.core.commands.context import CommandContext, Environment
from dented.core.commands.engine import verbs
from dented.core.commands.verbs import add
from dented.core.dice.roller import RollPolicy
from dented.core.errors import Refusal
from dented.core.option_types import Keys
from dented.core.rules import load_game
from dented.core.rules.interface import Game
from dented.core.state.actions import CommandRecord
from dented.core.state.world import World
from dented.core.text import cited, clean, listed, normalize, shorten, unknown

_MOST_GUESSES = 200  # each searches every entry
_MOST_THINGS = 10 * limits.PACK_ENTRIES  # in all of a pack's encounters together


def check_pack(path: Path) -> Pack:
    """The pack at `path`, with all its problems in the order that its entries are written."""
    reading = read_in_full(path)
    pack = reading.pack
    if reading.sites:
        _Checker(load_game(pack.rules), reading).run()
    if pack.problems:
        places = [Problem.at(site.file, "", site.where) for site in reading.sites]
        order = {(place.file, place.entry): n for n, place in enumerate(places)}
        pack.problems.sort(key=lambda p: order.get((p.file, ".".join(p.entry.split(".")[:2])), -1))
    return pack


class _Unknown(Refusal):
    """A word names no entry."""


class _Told(Refusal):
    """This follows from a problem that is reported where it is."""


class _Trial(Library):
    """The catalogue as it would be with the pack installed."""

    def __init__(self, game: Game[Any], reading: Reading) -> None:
        super().__init__(game, [replace(reading.pack, id=reading.stamp)])
        self.reading = reading
        self.faulty: set[int] = set()  # the identities of entries
        self._guessed: dict[tuple[str, str], str] = {}

    def get(self, sections: Sequence[str], word: str, within: str = "") -> Entry | None:
        entry = super().get(sections, word, within)
        if id(entry) in self.faulty:
            raise _Told
        return entry

    def missing(self, what: str, sections: Sequence[str], word: str, also: Iterable[str] = ()) -> Exception:
        pack, _, name = word.rpartition(":")
        if self.reading.is_partial or normalize(name) in self.reading.unread:
            return _Told()
        if pack and all(normalize(pack) != normalize(other.id) for other in self.packs):
            return _Unknown(f"It needs the pack {cited(pack)}. Install that first, or correct the name.")
        if (what, word) not in self._guessed:
            entries = self.entries(sections) if len(self._guessed) < _MOST_GUESSES else ()
            known = [entry.full_id if pack else entry.id for entry in entries]
            self._guessed[what, word] = str(unknown(what, word, known and [*also, *known]))
        return _Unknown(self._guessed[what, word])


def _refusal(attempt: Callable[[], object]) -> Refusal | None:
    try:
        attempt()
    except Refusal as refusal:
        return refusal
    return None


class _Checker:
    def __init__(self, game: Game[Any], reading: Reading) -> None:
        self.game = game
        self.reading = reading
        self.trial = _Trial(game, reading)
        self.shelf = ScopedCatalogue(self.trial, reading.stamp)
        self.things = 0

    def run(self) -> None:
        """Each stage uses only what the earlier ones have passed."""
        sites, faulty = self.reading.sites, self.trial.faulty
        items = [site for site in sites if site.entry.section == "items"]
        self.names([site for site in sites if site.entry.section in ADDABLE])
        self.names([site for site in sites if site.entry.section == "encounters"])
        faulty.update(id(site.entry) for site in sites if site.doubts and site.entry.section == "materials")
        faulty.update([id(site.entry) for site in items if not self.thing(site)])
        faulty.update([id(site.entry) for site in items if not self.owned(site)])
        for site in sites:
            if site.entry.add and self.things <= _MOST_THINGS:
                self.encounter(site)

    def fault(self, site: Site, key: str, refusal: object, line: str = "") -> None:
        if not isinstance(refusal, _Told):
            message = f"In '{shorten(line, 70)}': {refusal}" if line else refusal
            self.reading.pack.problems.append(Problem.at(site.file, message, site.where, key))

    def names(self, sites: list[Site]) -> None:
        """Each id and alias must lead to its own entry."""
        taken = {normalize(site.entry.id): site for site in sites}
        for site in sites:
            kinds = self.game.kinds if site.entry.section in ADDABLE else ()
            if site.entry.id in kinds:
                word = site.entry.id
                self.fault(site, "", f"'add {word}' means the bare kind. Use another id, such as my-{word}.")
            for alias in site.entry.aliases:
                if alias.lower() in kinds:
                    self.fault(site, "aliases", f"'add {alias}' means the bare kind. Remove that alias.")
                elif (other := taken.setdefault(normalize(alias), site)) is not site:
                    where = shorten(clean(other.where), 90)
                    self.fault(site, "aliases", f"{cited(alias)} also names [{where}]. Keep it for one.")

    def build(self, entry: Entry, keys: Keys, *, owned: bool) -> Refusal | None:
        alone = replace(entry, keys=keys, parts=())
        return _refusal(lambda: add.blueprint(self.game, self.shelf, alone, owned=owned))

    def thing(self, site: Site, *, owned: bool = False) -> bool:
        """Whether an item or a part builds, leaving aside what it owns."""
        entry, build = site.entry, partial(self.build, site.entry, owned=owned)
        doubts = {key for key in site.doubts if key in self.game.keys or key in ("kind", "item", MISSPELT)}
        if not doubts and not build(entry.keys):
            return True
        if isinstance(refusal := build({}), _Unknown | _Told):
            self.fault(site, "item", refusal)
        elif not doubts & {"kind", "item"}:
            doubts |= self.lone_keys(site, build)
            self.joint_keys(site, build, doubts)
        return False

    def lone_keys(self, site: Site, build: Callable[[Keys], Refusal | None]) -> set[str]:
        """Report the keys that are wrong whatever the others say."""
        entry, wrong = site.entry, set()
        kind = entry.kind or ("" if entry.base else "object")
        for name, value in entry.keys.items():
            kinds = self.game.keys[name].kinds if name in self.game.keys else ()
            if kind and kinds and kind not in kinds:
                message = f"It is for the kind {listed(kinds)}, not {kind}. Remove it, or change the kind."
                self.fault(site, name, message)
                wrong |= {name, "kind"}
            elif isinstance(refusal := build({name: value}), _Unknown | _Told):
                self.fault(site, name, refusal)
                wrong.add(name)
        return wrong

    def joint_keys(self, site: Site, build: Callable[[Keys], Refusal | None], doubts: set[str]) -> None:
        """Report keys that are missing or disagree, unless the lack of a doubtful key could explain it."""
        keys = {name: value for name, value in site.entry.keys.items() if name not in doubts}
        if not (refusal := build(keys)):
            return
        message = str(refusal)
        without = {name: build({k: v for k, v in keys.items() if k != name}) for name in keys}
        involved = [name for name in keys if str(without[name]) != message]
        curing = [name for name in involved if without[name] is None] or involved
        words = re.findall(r"\w+", message.removeprefix(f"{site.entry.name} ").lower())
        if doubts and (len(involved) < 2 or doubts.intersection(words)):
            return
        lacking = [name for name in re.findall(r"(\w+)=", message) if name not in keys]
        suspects = [*(word for word in words if word in curing), *curing, *lacking, ""]
        self.fault(site, suspects[0], refusal)

    def owned(self, site: Site) -> bool:
        sound = True
        for key, part in site.owned:
            if isinstance(part, Site):
                sound &= self.thing(part, owned=True)
            elif refusal := _refusal(partial(add.gear_from, self.game, self.shelf, part)):
                self.fault(site, key, refusal, part)
                sound = False
        return sound

    def encounter(self, site: Site) -> None:
        stage = CommandContext(
            Environment(self.game, self.trial, None, RollPolicy()), World[Any](), CommandRecord("")
        )
        stage.shelf, sound = self.shelf, True
        for line in site.entry.add:
            try:
                args = Args(verbs(self.game)["add"], line)
                if not sound:  # its owner may be what an earlier line failed to add
                    args.clauses.pop("on", None)
                add.add(stage, args)
            except Refusal as refusal:
                self.fault(site, "add", refusal, line)
                sound = False
                if stage.world.count >= limits.THINGS:
                    break
        self.things += stage.world.count
        if self.things > _MOST_THINGS:
            message = f"The encounters up to here add more than {_MOST_THINGS:,} things. Split the pack."
            self.fault(site, "add", message)

"""Finds every problem in a pack: the loader's, and whatever `add` or `load` would refuse."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from dented.content.packs.dry_run import AlreadyReported, BadReference, DryRun
from dented.content.packs.loader import LoadResult, LocatedEntry, load_pack
from dented.content.packs.model import Pack, Problem, printable_heading
from dented.content.packs.table_reader import UNKNOWN_KEY
from dented.core import limits
from dented.core.catalogue import ADDABLE
from dented.core.errors import Incomplete, Refusal
from dented.core.option_types import Keys
from dented.core.rules.games import load_game
from dented.core.rules.interface import Game
from dented.core.state.records import Thing
from dented.core.text import cited, listed, normalize, shorten

_MAX_THINGS = 10 * limits.PACK_ENTRIES  # in all of a pack's encounters together

_TryKeys = Callable[[Keys], Refusal | None]  # builds one entry with the given keys


def check_pack(path: Path) -> Pack:
    """Load and validate the pack at `path`. Its problems come in the order of their lines."""
    loaded = load_pack(path)
    if loaded.located_entries:
        _Validator(load_game(loaded.game_id), loaded).run()
        loaded.settle_problems()
    return loaded.pack


class _Validator:
    """Adds to a loaded pack the problems that show only when its entries are built."""

    def __init__(self, game: Game[Thing], loaded: LoadResult) -> None:
        self.game = game
        self.loaded = loaded
        self.dry_run = DryRun(game, loaded)

    def run(self) -> None:
        """Check names, items, parts and then encounters.

        Each stage ends by marking its failures as broken, so that a later stage does not report them again.
        """
        self.check_names(self.entries_in(*ADDABLE), reserved=self.game.kinds)
        self.check_names(self.entries_in("encounters"), reserved=())

        materials = self.entries_in("materials")
        self.dry_run.mark_broken(
            [material.entry for material in materials if not self.check_material(material)]
        )
        variants = [item for item in self.entries_in("items") if item.entry.base]
        for items in ([item for item in self.entries_in("items") if not item.entry.base], variants):
            self.dry_run.mark_broken([item.entry for item in items if not self.check_item(item)])
        for item in self.entries_in("items"):
            if not self.check_parts(item):
                self.dry_run.mark_broken([item.entry])
        self.check_encounters()
        self.check_conditions()

    def check_material(self, material: LocatedEntry) -> bool:
        """Return whether a material can be used. Report a damage type of its own that no pack defines."""
        if material.bad_keys:
            return False
        refusal = self.dry_run.try_material(material.entry)
        if isinstance(refusal, BadReference):
            self.report(material, refusal.keys[0] if refusal.keys else "", refusal)
        return not isinstance(refusal, BadReference)

    def check_conditions(self) -> None:
        """Report conditions that `cond` could not give."""
        conditions = self.entries_in("conditions")
        self.check_names(conditions, reserved=())
        for condition in conditions:
            if refusal := self.dry_run.try_condition(condition.entry):
                self.report(condition, refusal.keys[0] if refusal.keys else "", refusal)

    def entries_in(self, *sections: str) -> list[LocatedEntry]:
        """List the pack's entries in the given sections."""
        return [located for located in self.loaded.located_entries if located.entry.section in sections]

    def report(self, located: LocatedEntry, key: str, reason: Refusal | str, line: str = "") -> None:
        """Record a problem with an entry's key, or with one `add` line under that key."""
        if isinstance(reason, AlreadyReported):
            return
        message = f"In '{shorten(line, 70)}': {reason}" if line else reason
        problem = Problem.printable(located.file, message, located.heading, key)
        self.loaded.pack.problems.append(replace(problem, quoted=line))

    def check_names(self, entries: list[LocatedEntry], reserved: tuple[str, ...]) -> None:
        """Report ids and aliases that are bare kinds, and aliases that also name another entry."""
        by_name = {normalize(located.entry.id): located for located in entries}
        for located in entries:
            entry_id = located.entry.id
            if entry_id in reserved:
                message = f"'add {entry_id}' means the bare kind. Use another id, such as my-{entry_id}."
                self.report(located, "", message)
            for alias in located.entry.aliases:
                if alias.lower() in reserved:
                    self.report(located, "aliases", f"'add {alias}' means the bare kind. Remove that alias.")
                    continue
                owner = by_name.setdefault(normalize(alias), located)
                if owner is not located:
                    heading = printable_heading(owner.heading)
                    self.report(
                        located, "aliases", f"{cited(alias)} also names [{heading}]. Keep it for one."
                    )

    def check_item(self, item: LocatedEntry, *, is_part: bool = False) -> bool:
        """Return whether an item or a part builds, leaving aside its own parts. If not, report why."""
        try_keys = partial(self.dry_run.try_item, item.entry, is_part=is_part)
        bad_keys = {key for key in item.bad_keys if self.affects_building(key)}
        if not bad_keys and try_keys(item.entry.keys) is None:
            return True
        refusal_without_keys = try_keys({})
        is_of_its_base = refusal_without_keys and refusal_without_keys.keys == ("item",) and not is_part
        if refusal_without_keys and (isinstance(refusal_without_keys, BadReference) or is_of_its_base):
            self.report(item, "item", refusal_without_keys)
        elif "kind" not in bad_keys and "item" not in bad_keys:
            bad_keys |= self.check_each_key(item, try_keys)
            self.check_keys_together(item, try_keys, bad_keys)
        return False

    def affects_building(self, key: str) -> bool:
        """Return whether an entry could fail to build for lack of this key, as it cannot for `note`."""
        return key in self.game.keys or key in ("kind", "item", UNKNOWN_KEY)

    def check_each_key(self, item: LocatedEntry, try_keys: _TryKeys) -> set[str]:
        """Report and return the keys that are wrong whatever the other keys say."""
        entry = item.entry
        kind = entry.kind
        if not kind and not entry.base:
            kind = "object"
        bad_keys: set[str] = set()
        for name, value in entry.keys.items():
            kinds = self.game.keys[name].kinds if name in self.game.keys else ()
            if kind and kinds and kind not in kinds:
                message = f"It is for the kind {listed(kinds)}, not {kind}. Remove it, or change the kind."
                self.report(item, name, message)
                bad_keys.update((name, "kind"))
                continue
            refusal = try_keys({name: value})
            if isinstance(refusal, BadReference):
                self.report(item, name, refusal)
                bad_keys.add(name)
        return bad_keys

    def check_keys_together(self, item: LocatedEntry, try_keys: _TryKeys, bad_keys: set[str]) -> None:
        """Report keys that are missing or that disagree, unless leaving out `bad_keys` could be why."""
        keys = {name: value for name, value in item.entry.keys.items() if name not in bad_keys}
        refusal = try_keys(keys)
        if refusal is None or not bad_keys.isdisjoint(refusal.keys):
            return
        if isinstance(refusal, Incomplete):
            if UNKNOWN_KEY in bad_keys:  # which may be the missing one, misspelt
                return
            suspects = list(refusal.keys)
        else:
            suspects = [name for name in refusal.keys if name in keys] or list(refusal.keys)
        self.report(item, suspects[0] if suspects else "", refusal)

    def check_parts(self, item: LocatedEntry) -> bool:
        """Return whether all of an item's parts and gear build, and report those that do not."""
        all_build = True
        for key, part in item.parts:
            if isinstance(part, LocatedEntry):
                if not self.check_item(part, is_part=True):
                    all_build = False
            elif refusal := self.dry_run.try_part_line(part):
                self.report(item, key, refusal, part)
                all_build = False
        return all_build

    def check_encounters(self) -> None:
        """Report each refused line of each encounter, stopping once they have added too many things."""
        total_added = 0
        for encounter in self.entries_in("encounters"):
            added, refused = self.dry_run.try_encounter(encounter.entry)
            for line, refusal in refused:
                self.report(encounter, "add", refusal, line)
            total_added += added
            if total_added > _MAX_THINGS:
                message = f"The encounters up to here add more than {_MAX_THINGS:,} things. Split the pack."
                self.report(encounter, "add", message)
                return

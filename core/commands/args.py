"""The words after a verb: options sorted out, and the rest handed over one by one."""

import re
from collections.abc import Iterable
from typing import Any

from dented.core.commands.context import CommandContext
from dented.core.commands.targets import resolve
from dented.core.commands.tokenizer import Word, split_words
from dented.core.commands.verb import EVERYWHERE, Verb
from dented.core.dice.notation import PATTERN, Dice, parse
from dented.core.errors import Incomplete, Refusal
from dented.core.option_types import SIGNED, Keys, Value
from dented.core.state.records import T
from dented.core.text import cited, listed, normalize, unknown

_NUMERIC = re.compile(r"[+-]?[0-9]")


class Args:
    def __init__(self, verb: Verb, text: str) -> None:
        self.verb = verb
        self.text = text.strip()
        self.words: list[Word] = []
        self.options: Keys = {}
        self.clauses: dict[str, Word] = {}
        self.used_selection = False
        self._known = {**verb.options, **EVERYWHERE}
        words = split_words("" if verb.raw else text)
        for word in words:
            if word.keyword in verb.clauses:
                self._clause(word.keyword, next(words, None))
            elif "=" in word.bare:
                self._option(*word.text.split("=", 1))
            elif (key := self._known.get(word.keyword)) and key.value.bare is not None:
                self._option(word.keyword, key.value.bare)
            else:
                self.words.append(word)

    def _clause(self, keyword: str, word: Word | None) -> None:
        if word is None:
            raise self.lacks(f"a name after '{keyword}'")
        if keyword in self.clauses:
            raise Refusal(f"'{keyword}' is given twice. Keep one.")
        self.clauses[keyword] = word

    def _option(self, typed: str, raw: object) -> None:
        name = typed.lower().replace("-", "_")
        if not name:
            raise Refusal("'=' goes between a key and its value with no spaces, as in hp=12.")
        if name not in self._known:
            raise unknown("key", typed, self._known)
        if name in self.options:
            raise Refusal(f"'{name}' is given twice. Keep one.")
        key = self._known[name]
        if raw == "":
            raise self.needs_value(name)
        try:
            self.options[name] = key.value.read(raw)
        except Refusal as refusal:
            raise Refusal(f"{name}: {refusal}") from None

    def needs_value(self, name: str) -> Incomplete:
        key = self._known[name]
        choices = f" ({listed(key.value.words)})" if key.value.words else ""
        return Incomplete(f"{name}= needs a value. {key.help}{choices}.")

    def join(self, known: Iterable[str]) -> None:
        """Make one word of any two that together are a known one: `off guard`."""
        folded = {normalize(word): word for word in known}
        for n in range(len(self.words) - 1):
            if word := folded.get(normalize(self.words[n].text + self.words[n + 1].text)):
                self.words[n : n + 2] = [Word(word, word)]
                return

    def lacks(self, what: str) -> Incomplete:
        return Incomplete(f"'{self.verb.name}' needs {what}, as in: {self.verb.example}")

    def take(self, what: str) -> Word:
        if not self.words:
            raise self.lacks(what)
        return self.words.pop(0)

    def read(self, what: str, value: Value) -> Any:
        return value.read(self.take(what).text)

    def dice(self, what: str) -> Dice:
        """A number or dice, which may have been typed with spaces: `2d8 + 8`."""
        text = self.take(what).text
        while self.words and (text[-1:] in "+-" or self.words[0].text[:1] in "+-"):
            text += self.words.pop(0).text
        return parse(text)

    def keyword(self, *keywords: str) -> str:
        """Take the next word if it is one of these."""
        return self.words.pop(0).keyword if self.words and self.words[0].keyword in keywords else ""

    def total_or_modifier(self, what: str) -> tuple[int, bool]:
        """A called total (17), or a modifier to roll with (+7), and whether it is the second."""
        text = self.take(what).text
        if text in "+-":
            raise self.lacks(what)
        return SIGNED.read(text), text[0] in "+-"

    def finish(self) -> None:
        if not self.words:
            return
        word = self.words[0].text
        if word.lower() in self._known:
            raise self.needs_value(word.lower())
        known = [*self.verb.words, *self.verb.clauses, *self._known]
        hint = " Put a name with spaces in quotes." * ("NAME" in self.verb.syntax)
        if "as" in self.verb.clauses and "as" not in self.clauses:
            hint = " To name it, put 'as' before the name."
        raise Refusal(f"{unknown('word', word, known)}{hint} Usage: {self.verb.usage}")

    # Targets

    def aims(
        self, play: CommandContext[T], *, spare: int = 0, keywords: tuple[str, ...] = ()
    ) -> list[tuple[T, str]]:
        """The targets with their saves: named by the next word, or else selected in the dashboard.

        The next word is not a target if it is a number, one of `keywords`, or among the last `spare`.
        """
        first = self.words[0] if len(self.words) > spare else None
        is_dice = first and PATTERN.fullmatch(first.bare) and not play.world.find("name", first.keyword)
        if first and not (_NUMERIC.match(first.bare) or is_dice or first.keyword in (*keywords, "+", "-")):
            aims = self.named(play, self.words.pop(0))
        else:
            aims = self._selected(play)
        play.targets += [thing.id for thing, _ in aims]
        return aims

    def named(self, play: CommandContext[T], word: Word) -> list[tuple[T, str]]:
        found: dict[int, tuple[T, str]] = {}
        for item in word.split(","):
            name, *tags = item.split(":")
            save = tags[0].text.lower() if tags else ""
            if tags and not (play.game.saves and self.verb.name == "hit"):
                raise Refusal(f"A save cannot follow a name here. Leave out {cited(':' + save)}.")
            if tags and (len(tags) > 1 or save not in play.game.saves):
                saves = listed(f":{word}" for word in play.game.saves)
                raise (Refusal if save else Incomplete)(f"A save is {saves}, as in orc:s.")
            for thing in resolve(play.world, name):
                earlier = found.get(thing.id, (thing, ""))[1]
                found[thing.id] = (thing, save or earlier)
        return list(found.values())

    def _selected(self, play: CommandContext[T]) -> list[tuple[T, str]]:
        if not play.asked.selection:
            raise self.lacks("the name of a target first")
        self.used_selection = True
        aims = []
        for aim in play.asked.selection:
            thing = play.world.get(aim.id)
            if thing is None or not play.world.is_here(thing):
                raise Refusal("What was selected for this line is gone from the scene. Name another target.")
            aims.append((thing, aim.save))
        return aims

    def targets(self, play: CommandContext[T], *, spare: int = 0, keywords: tuple[str, ...] = ()) -> list[T]:
        return [thing for thing, _ in self.aims(play, spare=spare, keywords=keywords)]

    def target(self, play: CommandContext[T], *, spare: int = 0, keywords: tuple[str, ...] = ()) -> T:
        return self._single(self.targets(play, spare=spare, keywords=keywords))

    def other(self, play: CommandContext[T], word: Word) -> T:
        """A second thing in the command, such as an owner or an ally."""
        return self._single([thing for thing, _ in self.named(play, word)])

    def _single(self, things: list[T]) -> T:
        if len(things) > 1:
            names = listed((thing.name for thing in things), "and", most=4)
            raise Refusal(f"'{self.verb.name}' takes one thing here, but {names} are given. Name one.")
        return things[0]

"""The words after a verb: options and clauses sorted out, and the rest handed over one by one."""

import re
from collections.abc import Iterable, Mapping

from msgspec import Struct

from dented.core.commands.tokenizer import Word, split_words
from dented.core.errors import Incomplete, Refusal
from dented.core.option_types import FLAG, RESULTS, Keys, Option
from dented.core.spelling import unknown
from dented.core.text import listed, normalize

_NUMBER = re.compile(r"[+-]?[0-9]+")
EVERYWHERE = {
    "roll": Option(RESULTS, "Called dice, one result for each die, in the order that they are rolled"),
    "anyway": Option(FLAG, "Overrule a rule that forbids this"),
}


class Syntax(Struct, frozen=True):
    """What is needed to sort a verb's words and to explain a mistake in them."""

    name: str
    arguments: str  # how its parameters are written, as in `T DAMAGE [options]`
    example: str
    options: Mapping[str, Option]
    clauses: tuple[str, ...]  # keywords that take the next word: as, on, for
    words: tuple[str, ...]  # other words that it knows
    is_raw: bool  # the rest of the line is text

    def standing_alone(self, keyword: str) -> tuple[str, object] | None:
        """Give the option and the value that a word with no `=` stands for, if it does."""
        name = keyword.replace("-", "_")
        option = self.options.get(name) or EVERYWHERE.get(name)
        if option and option.is_flag:
            return name, option.value.bare
        if not keyword.isalpha():
            return None
        for name, option in self.options.items():
            if keyword in option.bare_words:
                return name, keyword
        return None

    @property
    def usage(self) -> str:
        return f"{self.name} {self.arguments}".strip()


class Args:
    """A line's words, which its verb's parameters take in turn."""

    def __init__(self, syntax: Syntax, line: str, start: int = 0) -> None:
        """The words begin at `start`, after the verb."""
        self.syntax = syntax
        self.line = line
        self.start = start
        self.words: list[Word] = []
        self.options: Keys = {}
        self.clauses: dict[str, Word] = {}
        self.option_words: dict[str, Word] = {}  # what follows each `=`, as it was written
        self.hint = ""  # advice to add if a word is left over
        self.respelt: dict[Word, str] = {}  # names that have gone out of date, with what to write now
        self._known = {**syntax.options, **EVERYWHERE}
        if not syntax.is_raw:
            self._sort()

    def _sort(self) -> None:
        words = split_words(self.line, self.start)
        for word in words:
            if word.keyword in self.syntax.clauses:
                self._add_clause(word.keyword, next(words, None))
            elif "=" in word.bare:
                typed, _, raw = word.text.partition("=")
                skip = len(typed) + 1
                name = self._add_option(typed, raw)
                self.option_words[name] = Word(raw, word.bare[skip:], word.start + skip, word.end)
            elif alone := self.syntax.standing_alone(word.keyword):
                self._add_option(*alone)
            elif self._completes_option(word):
                name = self._add_option(self.words.pop().keyword, word.text)
                self.option_words[name] = word
            else:
                self.words.append(word)

    def _completes_option(self, word: Word) -> bool:
        """Tell whether a number is the value of the option just before it, as in `18 fire dc 19`.

        Before a line's first amount, that word could be a thing's name.
        """
        if not (self.words and _NUMBER.fullmatch(word.keyword) and self.words[-1].keyword in self._known):
            return False
        return any(earlier.keyword[:1].isdigit() for earlier in self.words[:-1])

    def _add_clause(self, keyword: str, word: Word | None) -> None:
        if word is None:
            raise self.lacks(f"a name after '{keyword}'")
        if keyword in self.clauses:
            raise Refusal(f"'{keyword}' is given twice. Keep one.", word=keyword)
        self.clauses[keyword] = word

    def _add_option(self, typed: str, raw: object) -> str:
        name = typed.lower().replace("-", "_")
        if not name:
            raise Refusal("'=' goes between a key and its value with no spaces, as in hp=12.")
        if name not in self._known:
            raise unknown("key", typed, self._known)
        if name in self.options:
            raise Refusal(f"'{name}' is given twice. Keep one.", keys=[name])
        if raw == "":
            raise self.needs_value(name)
        try:
            self.options[name] = self._known[name].value.read(raw)
        except Refusal as refusal:
            raise refusal.within(name).about(name) from None
        return name

    def needs_value(self, name: str) -> Incomplete:
        """Make the refusal for an option that has no value."""
        option = self._known[name]
        words = option.value.words
        choices = f" ({listed(words)})" if words else ""
        return Incomplete(
            f"{name}= needs a value. {option.description}{choices}.", keys=[name], choices=words
        )

    def lacks(self, what: str) -> Incomplete:
        """Make the refusal for a missing word."""
        return Incomplete(f"'{self.syntax.name}' needs {what}, as in: {self.syntax.example}")

    def take(self, what: str) -> Word:
        """Take the next word. `what` describes it, should it be missing."""
        if not self.words:
            raise self.lacks(what)
        return self.words.pop(0)

    def take_all(self) -> list[Word]:
        """Take every word that is left."""
        words = self.words
        self.words = []
        return words

    def join(self, known: Iterable[str]) -> None:
        """Make one word of any two that together are a known one: `off guard`."""
        by_plain_form = {normalize(word): word for word in known}
        for index in range(len(self.words) - 1):
            first, second = self.words[index : index + 2]
            if word := by_plain_form.get(normalize(first.text + second.text)):
                self.words[index : index + 2] = [Word(word, word, first.start, second.end)]
                return

    def finish(self) -> None:
        """Refuse any word that no parameter took."""
        if not self.words:
            return
        word = self.words[0].text
        if word.lower() in self._known:
            raise self.needs_value(word.lower())
        known = [*self.syntax.words, *self.syntax.clauses, *self._known]
        raise unknown("word", word, known).advising(self.hint).advising(f"Usage: {self.syntax.usage}")

    def up_to_date_line(self) -> str:
        """Give the line, with each name that has gone out of date written anew."""
        line = self.line
        for word in sorted(self.respelt, key=lambda word: word.start, reverse=True):
            line = line[: word.start] + self.respelt[word] + line[word.end :]
        return line

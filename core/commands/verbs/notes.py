"""The verb that keeps the GM's notes."""

from typing import NamedTuple

from dented.core.commands.args import Args
from dented.core.commands.parameter import Context, Later, Parameter, declared
from dented.core.commands.parameters.targets import named
from dented.core.commands.tokenizer import split_words
from dented.core.commands.verb import verb
from dented.core.events.things import Noted
from dented.core.state.records import Thing, replace


class Note(NamedTuple):
    """Some text, and the things that it is about, if any."""

    text: str
    things: list[Thing]


def _unquoted(text: str) -> str:
    is_quoted = text.startswith('"') and text.endswith('"') and text.count('"') == 2
    return text[1:-1] if is_quoted else text


class _NoteText(Parameter[Note]):
    usage = "[on T] TEXT"
    is_raw = True
    clause = "on"
    names_things = True

    def read(self, args: Args, context: Context, later: Later) -> Note:
        text = args.line[args.start :].strip()
        first, _, rest = text.partition(" ")
        is_on_things = first.lower() == self.clause
        if not text or (is_on_things and not rest):
            raise args.lacks("some text")
        if not is_on_things:
            return Note(_unquoted(text), [])
        names = next(split_words(args.line, args.line.rindex(rest)))
        things = [victim.thing for victim in named(args, context, names, {})]
        text = _unquoted(args.line[names.end :].strip())
        if not text and not all(thing.note for thing in things):
            raise args.lacks("some text")
        return Note(text, things)


@verb("note", "Things", "Keep a private note in the log, or on a thing", "note on door barred from inside")
def note(context: Context, written: Note = declared(_NoteText())) -> None:
    if not written.things:
        context.emit(Noted(written.text))
    for thing in written.things:
        notes = f"{thing.note}\n{written.text}".strip() if written.text else ""
        context.targets.append(thing.id)
        context.emit(Noted(written.text, context.update(replace(thing, note=notes))))

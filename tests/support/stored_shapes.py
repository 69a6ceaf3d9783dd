"""Describes every type that a session file stores, so that a change to one can be noticed."""

import msgspec
from msgspec import inspect

from dented.core.events.codec import event_types
from dented.core.history.steps import Effects
from dented.core.rules.games import load_game
from dented.core.state.records import Counter, Scene, SessionState


def stored_shapes():
    """Give a line for each stored struct, with its tag and each field's type and default."""
    roots = [Effects, Counter, Scene, SessionState]
    for game in map(load_game, ("pf2e", "tls")):
        roots += [game.thing_type, *event_types(game)]
    structs = {}
    for root in inspect.multi_type_info(roots):
        _describe(root, structs)
    return "".join(sorted(f"{line}\n" for line in structs.values()))


def _describe(shape, structs):
    """Name a type, and add any struct in it to `structs`."""
    if isinstance(shape, inspect.StructType):
        if shape.cls not in structs:
            structs[shape.cls] = ""
            fields = ", ".join(_field(field, structs) for field in shape.fields)
            structs[shape.cls] = f"{shape.tag or shape.cls.__name__}({fields})"
        return shape.tag or shape.cls.__name__
    if isinstance(shape, inspect.LiteralType):
        return "|".join(map(repr, shape.values))
    if isinstance(shape, inspect.UnionType):
        return "|".join(_describe(member, structs) for member in shape.types)
    if isinstance(shape, inspect.TupleType):
        return f"[{', '.join(_describe(item, structs) for item in shape.item_types)}]"
    if isinstance(shape, inspect.CollectionType):
        return f"[{_describe(shape.item_type, structs)}...]"
    if isinstance(shape, inspect.DictType):
        return f"{{{_describe(shape.value_type, structs)}}}"
    return type(shape).__name__.removesuffix("Type").lower()


def _field(field, structs):
    text = f"{field.encode_name}: {_describe(field.type, structs)}"
    if field.default is msgspec.NODEFAULT:
        return text
    return f"{text} = {msgspec.json.encode(field.default).decode()}"

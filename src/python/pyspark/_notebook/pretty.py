"""Values as IPython prints them: a container that does not fit on its line gets a line for each item."""

import collections
import contextlib
import inspect
import itertools
import types
from collections.abc import Iterable
from typing import Any, NamedTuple

_WIDTH = 79
_MOST_ITEMS = 1000


class _Group(NamedTuple):
    opening: str
    # Each is written piece after piece: a key, a colon and a value.
    items: "list[list[_Piece]]"
    closing: str


_Piece = str | _Group


def _group(opening: str, items: Iterable[list[_Piece]], closing: str) -> _Group:
    kept = list(itertools.islice(items, _MOST_ITEMS + 1))
    return _Group(opening, kept if len(kept) <= _MOST_ITEMS else [*kept[:-1], ["..."]], closing)


def _full_name(value: Any) -> str:
    module = value.__module__
    return value.__qualname__ if module in (None, "builtins") else f"{module}.{value.__qualname__}"


def _piece(value: Any, outer: tuple[int, ...]) -> _Piece:
    own = type(value).__repr__
    if own is type.__repr__:
        return _full_name(value)
    if own in (types.FunctionType.__repr__, types.BuiltinFunctionType.__repr__):
        with contextlib.suppress(ValueError):
            return f"<function {_full_name(value)}{inspect.signature(value)}>"
    if own is object.__repr__:
        return f"<{_full_name(type(value))} at {id(value):#x}>"
    if id(value) in outer:
        return "[...]" if isinstance(value, list) else "{...}"
    within = (*outer, id(value))

    def each(items: Iterable[object]) -> Iterable[list[_Piece]]:
        return ([_piece(item, within)] for item in items)

    def mapping(pairs: Iterable[tuple[object, object]]) -> _Group:
        return _group("{", ([_piece(key, within), ": ", _piece(item, within)] for key, item in pairs), "}")

    name = type(value).__name__
    if own is list.__repr__:
        return _group("[", each(value), "]")
    if own is tuple.__repr__:
        return _group("(", each(value), ",)" if len(value) == 1 else ")")
    if own is dict.__repr__:
        return mapping(value.items())
    if own is collections.defaultdict.__repr__:
        return _Group(f"{name}(", [*each([value.default_factory]), [mapping(value.items())]], ")")
    if own is collections.Counter.__repr__ and value:
        return _Group(f"{name}(", [[mapping(value.most_common())]], ")")
    if own is collections.OrderedDict.__repr__ and value:
        return _Group(f"{name}(", [*each([list(value.items())])], ")")
    if own in (set.__repr__, frozenset.__repr__) and value:
        opening, closing = ("{", "}") if isinstance(value, set) else ("frozenset({", "})")
        return _group(opening, each(_in_order(value)), closing)
    return repr(value)


def _in_order(items: Iterable[Any]) -> list[Any]:
    try:
        return sorted(items)
    except TypeError:
        return sorted(items, key=str)


def _flat(piece: _Piece) -> str:
    if isinstance(piece, str):
        return piece
    return piece.opening + ", ".join("".join(map(_flat, item)) for item in piece.items) + piece.closing


def _layout(piece: _Piece, column: int, indent: int, following: int) -> str:
    """`following` counts the characters that come after it before the line can be broken."""
    flat = _flat(piece)
    if isinstance(piece, str) or ("\n" not in flat and column + len(flat) + following <= _WIDTH):
        return flat.replace("\n", "\n" + " " * indent)
    indent += len(piece.opening)
    column += len(piece.opening)
    lines: list[str] = []
    for count, item in enumerate(piece.items, 1):
        text = ""
        for part in item:
            start = len(text.rpartition("\n")[2]) + (0 if "\n" in text else column)
            text += _layout(part, start, indent, len(piece.closing) + following if count == len(piece.items) else 1)
        lines.append(text)
        column = indent
    return piece.opening + f",\n{' ' * indent}".join(lines) + piece.closing


def pretty(value: object) -> str:
    return _layout(_piece(value, ()), 0, 0, 0)

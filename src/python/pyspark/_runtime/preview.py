"""A record as Python prints it, cut short, with work in proportion to the text and not to the record."""

from collections.abc import Iterable, Iterator
from typing import Any

from pyspark.resultiterable import ResultIterable

_LONGEST = 500
_DEEPEST = 5
_SHORT = frozenset([int, float, bool, type(None)])
_BRACKETS: dict[type, tuple[str, str]] = {
    tuple: ("(", ")"),
    list: ("[", "]"),
    set: ("{", "}"),
    frozenset: ("frozenset({", "})"),
    ResultIterable: ("<", ">"),
}


def preview(value: object) -> str:
    try:
        text = _show(value, _LONGEST, 0)
    except Exception:
        # Tracing must not fail a task, whatever a class's `__repr__` does.
        text = f"<{type(value).__name__}>"
    return text if len(text) <= _LONGEST else f"{text[: _LONGEST - 1]}…"


def _show(value: Any, room: int, depth: int) -> str:
    kind = type(value)
    if kind in _SHORT:
        return repr(value)
    if kind is str or kind is bytes:
        return repr(value[:room])
    if depth == _DEEPEST:
        return "…"
    if kind is tuple and len(value) == 2:
        if type(value[0]) in _SHORT and type(value[1]) in _SHORT:
            return repr(value)
        key = _show(value[0], room, depth + 1)
        return f"({key}, {_show(value[1], max(room - len(key), 1), depth + 1)})"
    # With its comma and space, a number takes three characters at least.
    if kind is list and _SHORT.issuperset(map(type, first := value[: _LONGEST // 3 + 1])):
        return repr(first)
    if kind in _BRACKETS and (value or kind is ResultIterable):
        opening, closing = _BRACKETS[kind]
        comma = "," if kind is tuple and len(value) == 1 else ""
        return f"{opening}{_items(value, room, depth + 1)}{comma}{closing}"
    if isinstance(value, dict):
        entries = _join((f"{_show(k, room, depth + 1)}: {_show(v, room, depth + 1)}" for k, v in value.items()), room)
        return f"{{{entries}}}" if kind is dict else f"{kind.__name__}({{{entries}}})"
    if kind.__repr__ is object.__repr__ and not isinstance(value, Iterator):
        fields = (f"{name}={_show(field, room, depth + 1)}" for name, field in getattr(value, "__dict__", {}).items())
        return f"{kind.__name__}({_join(fields, room)})"
    return repr(value)


def _items(items: Iterable[object], room: int, depth: int) -> str:
    return _join((_show(item, room, depth) for item in items), room)


def _join(texts: Iterable[str], room: int) -> str:
    kept: list[str] = []
    for text in texts:
        if room <= 0:
            kept.append("…")
            break
        kept.append(text)
        room -= len(text) + 2
    return ", ".join(kept)

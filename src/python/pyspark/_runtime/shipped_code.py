"""Tells the page which of the user's functions go to executors, and which driver variables they change in vain."""

import ast
import collections
import linecache
import sys
from collections.abc import Iterator
from types import FunctionType

from pyspark._runtime import gateway, packages, sources
from pyspark._runtime.pickled_functions import captured_variables
from pyspark._runtime.sources import Definition
from pyspark.accumulators import Accumulator

_MUTATORS = {
    "add",
    "append",
    "appendleft",
    "clear",
    "discard",
    "extend",
    "insert",
    "pop",
    "remove",
    "setdefault",
    "update",
}
# The members of vectors and matrices that give numpy's arrays.
_ARRAY_MEMBERS = {"toArray", "array", "values", "indices"}
_CONTAINERS = (list, dict, set, bytearray, collections.deque)

_reported: set[Definition] = set()


def report(function: FunctionType) -> None:
    name = function.__code__.co_filename
    definition = sources.definition_of(function.__code__)
    if not definition or definition in _reported:
        return
    _reported.add(definition)
    for module in _imported_modules(definition):
        packages.offer_to_tasks(module)
    if "pyspark._linalg" in sys.modules and _ARRAY_MEMBERS.intersection(function.__code__.co_names):
        packages.offer_to_tasks("numpy")
    if "ZoneInfo" in function.__code__.co_names:
        packages.offer_to_tasks("tzdata")
    end = definition.end_lineno or definition.lineno
    span = [
        definition.lineno,
        _column(name, definition.lineno, definition.col_offset),
        end,
        _column(name, end, definition.end_col_offset or 0),
    ]
    writes = list(dict.fromkeys(_writes(definition, captured_variables(function))))
    gateway.emit("codeShipped", functions=[{"source": sources.source_of(name), "range": span, "writes": writes}])


def _column(name: str, line: int, offset: int) -> int:
    """Python counts bytes of UTF-8 from 0, and the editor units of UTF-16 from 1."""
    return len(linecache.getline(name, line).encode()[:offset].decode().encode("utf-16-le")) // 2 + 1


def _imported_modules(definition: Definition) -> Iterator[str]:
    for node in ast.walk(definition):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0]


def _writes(definition: Definition, captured: dict[str, object]) -> Iterator[str]:
    for node in ast.walk(definition):
        match node:
            case ast.Name(id=name, ctx=ast.Store()):
                pass
            case (
                ast.Subscript(value=ast.Name(id=name), ctx=ast.Store())
                | ast.Attribute(value=ast.Name(id=name), ctx=ast.Store())
            ):
                pass
            case ast.Attribute(value=ast.Name(id=name), attr=method) if method in _MUTATORS and isinstance(
                captured.get(name), _CONTAINERS
            ):
                pass
            case _:
                continue
        if name in captured and not isinstance(captured[name], Accumulator):
            yield name

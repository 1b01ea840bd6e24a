"""A function by value: its code, and the current values of the variables that it uses."""

import builtins
import dis
import functools
import sys
from types import CellType, CodeType, FunctionType
from typing import Any

from pyspark._runtime import formulas

# Functions that share their globals share the copy too. By the id of the original.
Namespaces = dict[int, dict[str, Any]]

_GLOBAL_OPCODES = {dis.opmap[name] for name in ("LOAD_GLOBAL", "STORE_GLOBAL", "DELETE_GLOBAL", "LOAD_NAME")}
# The lowest bit of a load's argument is a flag.
_FLAGGED_LOAD = dis.opmap["LOAD_GLOBAL"] if sys.version_info >= (3, 11) else None
_EMPTY_CELL = CellType()
_MODULE_FIELDS = ("__name__", "__package__", "__file__")
_FIELDS = ("__defaults__", "__kwdefaults__", "__module__", "__name__", "__qualname__", "__doc__", "__dict__")


@functools.lru_cache(1024)
def global_names(code: CodeType) -> tuple[str, ...]:
    """The globals that the code, or any nested in it, may use."""
    names: list[str] = []
    extension = 0
    for opcode, low in zip(code.co_code[::2], code.co_code[1::2], strict=True):
        argument = extension | low
        extension = argument << 8 if opcode == dis.EXTENDED_ARG else 0
        if opcode in _GLOBAL_OPCODES:
            names.append(code.co_names[argument >> 1 if opcode == _FLAGGED_LOAD else argument])
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            names += global_names(constant)
    return tuple(dict.fromkeys(names))


def _cell_contents(function: FunctionType) -> dict[int, Any]:
    return {at: cell.cell_contents for at, cell in enumerate(function.__closure__ or ()) if cell != _EMPTY_CELL}


def _used_globals(function: FunctionType) -> dict[str, Any]:
    return {
        name: function.__globals__[name] for name in global_names(function.__code__) if name in function.__globals__
    }


def captured_variables(function: FunctionType) -> dict[str, Any]:
    enclosing = {function.__code__.co_freevars[at]: value for at, value in _cell_contents(function).items()}
    return _used_globals(function) | enclosing


def reduce_function(function: FunctionType, namespaces: Namespaces) -> tuple[Any, ...]:
    """The function is made before its variables are filled in, since they may lead back to it."""
    source = function.__globals__
    if id(source) not in namespaces:
        namespaces[id(source)] = {name: source[name] for name in _MODULE_FIELDS if name in source}
    fields = {name: getattr(function, name) for name in _FIELDS}
    state = (_used_globals(function), fields, _cell_contents(function))
    formula = tuple(formulas.formula_of(function) or ())
    return _make, (function.__code__, namespaces[id(source)], formula), state, None, None, _fill


def _make(code: CodeType, namespace: dict[str, Any], formula: tuple[Any, ...]) -> FunctionType:
    """As on Spark, functions that shared a variable of an enclosing function each get their own."""
    namespace["__builtins__"] = builtins
    if formula:
        formulas.known[code.co_filename, code] = formulas.Formula(*formula)
    return FunctionType(code, namespace, closure=tuple(CellType() for _ in code.co_freevars))


def _fill(function: FunctionType, state: tuple[dict[str, Any], dict[str, Any], dict[int, Any]]) -> None:
    used, fields, contents = state
    function.__globals__.update(used)
    for name, value in fields.items():
        setattr(function, name, value)
    for at, cell in enumerate(function.__closure__ or ()):
        if at in contents:
            cell.cell_contents = contents[at]

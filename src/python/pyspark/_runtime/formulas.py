"""The text of a function that is one plain expression, which a loop over many records can use in place of a call."""

import ast
import inspect
import linecache
import operator
from types import CodeType, FunctionType
from typing import NamedTuple

from pyspark._runtime import sources

# A file, a line and a function, for tracebacks.
Place = tuple[str, int, str]


class Formula(NamedTuple):
    parameters: tuple[str, ...]
    text: str
    place: Place


# These would find the loop's variables instead of the function's.
_INTROSPECTIVE = {"locals", "vars", "dir", "eval", "exec", "super"}
_NOT_PLAIN = inspect.CO_VARARGS | inspect.CO_VARKEYWORDS | inspect.CO_GENERATOR

# By file and code. The driver reads them from the program, and an executor is sent them with the functions.
known: dict[tuple[str, CodeType], Formula | None] = {}


def formula_of(function: object) -> Formula | None:
    if type(function) is not FunctionType:
        return None
    code = function.__code__
    if (code.co_filename, code) not in known:
        known[code.co_filename, code] = _read(code) if _has_only_parameters(code) else None
    return known[code.co_filename, code]


def is_addition(function: object) -> bool:
    formula = formula_of(function)
    if not formula or len(formula.parameters) != 2:
        return function is operator.add
    return tuple(map(str.strip, formula.text.split("+"))) == formula.parameters


def _has_only_parameters(code: CodeType) -> bool:
    """Whether it has no other variable of its own, and nothing nested in it could capture one."""
    return not (
        code.co_nlocals != code.co_argcount
        or code.co_cellvars
        or code.co_flags & _NOT_PLAIN
        or _INTROSPECTIVE.intersection(code.co_names)
        or any(isinstance(constant, CodeType) for constant in code.co_consts)
    )


def _read(code: CodeType) -> Formula | None:
    match sources.definition_of(code):
        case ast.Lambda(body=body) | ast.FunctionDef(body=[ast.Return(value=ast.expr() as body)]):
            line = linecache.getline(code.co_filename, body.lineno)
            text = line.encode()[body.col_offset : body.end_col_offset].decode()
        case _:
            return None
    # Names that start with two underscores are changed inside a class, and loops keep them for themselves.
    if body.end_lineno != body.lineno or "__" in f"{text} {code.co_varnames}":
        return None
    # A loop renames variables, which must therefore be only read, and not quoted as a template's are.
    if any(type(node).__name__ in ("Store", "TemplateStr") for node in ast.walk(body)):
        return None
    return Formula(code.co_varnames, text, (code.co_filename, body.lineno, code.co_name))

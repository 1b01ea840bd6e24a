"""Writes a function's formula as an expression of a fused loop, and in it the formulas of the functions it calls."""

from __future__ import annotations

import ast
import itertools
from collections.abc import Iterator
from types import CellType, FunctionType
from typing import Any, NamedTuple, cast

from pyspark._runtime.formulas import Formula, Place, formula_of
from pyspark._runtime.pickled_functions import captured_variables

# Calls that are nested more deeply stay calls.
_DEEPEST = 2
_HOLE = "__hole__"

# A line of an expression, and the calls that it stands for, outermost first.
Piece = tuple[str, tuple[Place, ...]]


class Inlined(NamedTuple):
    """All that decides a function's expression. A variable is one that the loop reads from a cell."""

    formula: Formula
    # The variable for each name that the function takes from an enclosing one.
    enclosing: tuple[tuple[str, str], ...]
    # For each function that it uses by name, the variable that holds it and its expression.
    helpers: tuple[tuple[str, str, Inlined], ...]


class Scope:
    """The globals and cells that the expressions of one loop use."""

    def __init__(self) -> None:
        self.globals: dict[str, Any] | None = None
        self.cells: dict[str, CellType] = {}

    def inline(self, function: object, depth: int = 0) -> Inlined | None:
        if not (formula := formula_of(function)):
            return None
        function = cast("FunctionType", function)
        self.globals = self.globals or function.__globals__
        cells = dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
        captured = captured_variables(function)
        if function.__globals__ is not self.globals or not cells.keys() <= captured.keys():
            return None
        helpers = tuple(
            (name, self._variable(CellType(value)), inner)
            for name, value in captured.items()
            if depth < _DEEPEST and (inner := self.inline(value, depth + 1))
        )
        return Inlined(formula, tuple((name, self._variable(cell)) for name, cell in cells.items()), helpers)

    def _variable(self, cell: CellType) -> str:
        self.cells[name := f"__c{len(self.cells)}"] = cell
        return name


def _parse(text: str) -> ast.expr:
    return ast.parse(f"({text})", mode="eval").body


def gives_pair(inlined: Inlined) -> bool:
    match _parse(inlined.formula.text):
        case ast.Tuple(elts=[first, second]):
            return not isinstance(first, ast.Starred) and not isinstance(second, ast.Starred)
        case _:
            return False


class _Rewriter(ast.NodeTransformer):
    """Renames a formula's variables, and leaves a hole for each helper's expression."""

    def __init__(self, inlined: Inlined, arguments: list[str], spare_names: Iterator[str]) -> None:
        self._names = dict([*zip(inlined.formula.parameters, arguments, strict=True), *inlined.enclosing])
        self._helpers = {name: (variable, inner) for name, variable, inner in inlined.helpers}
        self._spare_names = spare_names
        self.fillings: list[list[Piece]] = []

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return ast.Name(self._names.get(node.id, node.id))

    def visit_Call(self, node: ast.Call) -> ast.AST:
        variable, inner = self._helpers.get(getattr(node.func, "id", ""), ("", None))
        self.generic_visit(node)
        is_simple = not node.keywords and not any(isinstance(each, ast.Starred) for each in node.args)
        if not (inner and is_simple and len(node.args) == len(inner.formula.parameters)):
            return node
        texts = list(map(ast.unparse, node.args))
        # Only the loop's own variables are sure to keep their values, so the other arguments are put in one.
        names = [text if text.startswith("__x") and text.isidentifier() else next(self._spare_names) for text in texts]
        bindings = [f"({name} := ({text})) is {name}" for name, text in zip(names, texts, strict=True) if name != text]
        hole = f"{_HOLE}{len(self.fillings)}{_HOLE}"
        self.fillings.append(_pieces(inner, names, self._spare_names))
        # The name may have been given to another function since the loop began.
        test = f"{ast.unparse(node.func)} is {variable}"
        return _parse(f"({' and '.join([*bindings, hole])}) if {test} else {ast.unparse(node)}")


def _pieces(inlined: Inlined, arguments: list[str], spare_names: Iterator[str]) -> list[Piece]:
    rewriter = _Rewriter(inlined, arguments, spare_names)
    text = ast.unparse(rewriter.visit(_parse(inlined.formula.text)))
    pieces: list[Piece] = []
    for at, part in enumerate(f"({text})".split(_HOLE)):
        pieces += rewriter.fillings[int(part)] if at % 2 else [(part, ())]
    return [(part, (inlined.formula.place, *places)) for part, places in pieces]


def expression_of(inlined: Inlined, argument: str) -> list[Piece]:
    """In brackets. Each helper's part has a line of its own, so that a traceback can tell which failed."""
    return _pieces(inlined, [argument], (f"__x_{number}" for number in itertools.count()))

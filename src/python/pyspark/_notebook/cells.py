"""Runs a cell as IPython does."""

import __future__

import ast
import builtins
import inspect
import re
from typing import Any

from pyspark._notebook import bundles
from pyspark._runtime import sources

_TIMED = "get_ipython().timed()"
_KEEP = "__last_value__"
_SHOW = "__show_value__"


class Cells:
    """Compiles and runs code in one namespace. What a cell imports from `__future__` holds for those after it."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self._namespace = namespace
        self._flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        self._kept: list[object] = []
        builtins.__dict__.update({_KEEP: self._kept.append, _SHOW: lambda value: value is None or bundles.show(value)})

    def run(self, code: str, name: str, tree: ast.Module | None = None, shows_all: bool = False) -> object:
        """Gives the value of the last expression, unless a semicolon follows that. `shows_all` shows the others."""
        statements = [each for each in (tree or sources.parse_as(code, name)).body if not self._takes_future(each)]
        if not re.search(r";\s*(#[^\n'\"]*\s*)*\Z", code):
            statements = _keeping_last(statements)
        if shows_all:
            statements[:-1] = [
                _passed_to(_SHOW, each) if isinstance(each, ast.Expr) else each for each in statements[:-1]
            ]
        # `%run` nests one call in another, whose last value comes later.
        first = len(self._kept)
        compiled = compile(ast.Module(statements, []), name, "exec", self._flags, dont_inherit=True)
        outcome = eval(compiled, self._namespace)
        if compiled.co_flags & inspect.CO_COROUTINE:
            from pyspark._notebook import awaiting

            awaiting.run(outcome)
        return self._kept.pop() if len(self._kept) > first else None

    def _takes_future(self, statement: ast.stmt) -> bool:
        if not isinstance(statement, ast.ImportFrom) or statement.module != "__future__":
            return False
        features = [alias.name for alias in statement.names]
        if not set(features) <= set(__future__.all_feature_names):
            return False
        if "annotations" in features:
            self._flags |= __future__.annotations.compiler_flag
        return True


def _keeping_last(statements: list[ast.stmt]) -> list[ast.stmt]:
    match statements:
        case [*before, ast.Expr() as last]:
            return [*before, _passed_to(_KEEP, last)]
        case [*before, ast.With(items, body) as last] if ast.unparse(items[0]) == _TIMED:
            return [*before, ast.copy_location(ast.With(items, _keeping_last(body)), last)]
        case _:
            return statements


def _passed_to(function: str, statement: ast.Expr) -> ast.stmt:
    call = ast.Expr(ast.Call(ast.Name(function, ast.Load()), [statement.value], []))
    return ast.fix_missing_locations(ast.copy_location(call, statement))

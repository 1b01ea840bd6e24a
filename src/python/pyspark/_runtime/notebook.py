"""What a notebook does that a script does not. In a program, a line `# %%` starts a cell."""

import ast
import bisect
import sys
from itertools import pairwise

FIGURE_BACKEND = "module://pyspark._runtime.figures"


def display(*values: object, raw: bool = False) -> None:
    """Shows each value in its richest form. A DataFrame is a table."""
    from pyspark._notebook import bundles

    bundles.display(*values, raw=raw)


def end_cell(value: object = None) -> None:
    if value is not None:
        from pyspark._notebook import bundles

        bundles.show(value)
    show_figures()


def show_figures() -> None:
    if figures := sys.modules.get("pyspark._runtime.figures"):
        figures.show()


def with_cell_values(statements: list[ast.stmt], code: str) -> list[ast.stmt]:
    """Makes each cell show its last expression, unless a semicolon follows that, and its figures."""
    lines = code.split("\n")
    starts = [number for number, line in enumerate(lines, 1) if line.startswith("# %%")]
    if not starts:
        return statements
    cells = [bisect.bisect(starts, statement.lineno) for statement in statements]
    shown: list[ast.stmt] = []
    for statement, (cell, following) in zip(statements, pairwise([*cells, -1]), strict=True):
        rest = lines[(statement.end_lineno or 1) - 1].encode()[statement.end_col_offset :]
        if cell == following:
            shown.append(statement)
        elif isinstance(statement, ast.Expr) and not rest.lstrip().startswith(b";"):
            shown.append(_ending(statement, [statement.value]))
        else:
            shown += [statement, _ending(statement, [])]
    return shown


def _ending(last: ast.stmt, values: list[ast.expr]) -> ast.stmt:
    call = ast.Expr(ast.Call(ast.Name("__end_cell__", ast.Load()), values, []))
    return ast.fix_missing_locations(ast.copy_location(call, last))

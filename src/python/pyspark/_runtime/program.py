"""Runs the user's program, and the shell entries and cells that continue it."""

import ast
import atexit
import builtins
import io
import os
import sys
import threading
import time
import types
from typing import TypedDict

from pyspark._runtime import (
    environment,
    failures,
    gateway,
    hashing,
    notebook,
    pickling,
    ready_made,
    shipped_code,
    sources,
)
from pyspark.core import files


class Program(TypedDict):
    path: str
    args: list[str]
    # The working folder.
    folder: str
    isInPage: bool


_plain_sleep = time.sleep
_main = types.ModuleType("__main__")


def run(code: str, source: int, program: Program, cell: str | None) -> str | None:
    """Gives the text of a shell entry's last expression. `cell` is the name of a source that is one."""
    if source == 0:
        _begin(program)
    try:
        return _run_cell(code, source, cell) if cell else _execute(code, source, shows_cells=program["isInPage"])
    except SystemExit as exit:
        if exit.code:
            raise
    except FileNotFoundError as error:
        if isinstance(error.filename, str):
            failures.add_note(error, gateway.call("program.describeSurroundings", os.path.abspath(error.filename)))
        raise
    finally:
        _end(is_exit=source == 0 and bool(code) and not program["isInPage"])


def answer(expression: str, source: int) -> str:
    """Gives the value that a lesson's check looks at, as JSON."""
    from pyspark._runtime import answers

    sources.parse(expression, source)
    return answers.encode(eval(compile(expression, sources.file_name(source), "eval"), vars(_main)))


def _begin(program: Program) -> None:
    path = program["path"]
    environment.is_driver = True
    environment.current.program = path
    os.chdir(environment.own_path(program["folder"]))
    sys.argv = [path, *program["args"]]
    sys.path[:] = [os.path.dirname(os.path.abspath(path)), *map(os.path.abspath, filter(None, sys.path))]
    # The program's imports come before its context.
    for module in files.listed(gateway.call("program.defaults"), "spark.submit.pyFiles"):
        files.make_importable(environment.own_path(gateway.call("program.resolve", module)))
    sys.modules["__main__"] = _main
    vars(_main).update(__file__=os.path.abspath(path), **({} if environment.IS_NATIVE else {"hash": hashing.hash}))
    builtins.__dict__.update(display=notebook.display, __end_cell__=notebook.end_cell)
    ready_made.provide(vars(_main))
    pickling.function_watchers.append(shipped_code.report)
    time.sleep = _sleep


def _run_cell(code: str, source: int, cell: str) -> None:
    from pyspark._notebook.shell import get_ipython

    sources.cell_names[source] = cell
    get_ipython().run(code, source)


def _execute(code: str, source: int, shows_cells: bool) -> str | None:
    name = sources.file_name(source)
    statements = list(sources.parse(code, source).body)
    if shows_cells and source == 0:
        statements = notebook.with_cell_values(statements, code)
    last = statements.pop() if source > 0 and statements and isinstance(statements[-1], ast.Expr) else None
    exec(compile(ast.Module(statements, []), name, "exec", dont_inherit=True), vars(_main))
    if not isinstance(last, ast.Expr):
        return None
    value = eval(compile(ast.Expression(last.value), name, "eval", dont_inherit=True), vars(_main))
    if value is None:
        return None
    vars(_main)["_"] = value
    return repr(value)


def _end(is_exit: bool) -> None:
    """Does what Python does at its exit, though the interpreter lives on for the shell."""
    if is_exit:
        vars(threading)["_shutdown"]()
        atexit._run_exitfuncs()
    for value in list(vars(_main).values()):
        if type(value) in (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom) and not value.closed:
            value.flush()


def _sleep(seconds: float, /) -> None:
    """Waits on the gateway, so that the driver's callbacks run meanwhile. A closure can take it to a task."""
    if environment.is_driver and seconds >= 0:
        gateway.call("program.sleep", seconds)
    else:
        _plain_sleep(seconds)

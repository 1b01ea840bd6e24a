"""The magics that need Python's variables. src/notebook/kernel/common-magics.ts has the others."""

from __future__ import annotations

import inspect
import os
import shlex
import sys
from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any

from pyspark._notebook import bundles
from pyspark._runtime import gateway
from pyspark._runtime.phrases import phrase

if TYPE_CHECKING:
    from pyspark._notebook.shell import Shell

_READY_MADE = ("sc", "spark", "sqlContext")


class UsageError(Exception):
    """A magic that cannot be run as it is written."""


def _sql(shell: Shell, line: str, body: str | None) -> Any:
    """A cell shows its last statement's result and keeps it as `_sqldf`. A line gives the DataFrame."""
    shell.start_spark()
    session = import_module("pyspark.sql").SparkSession.builder.getOrCreate()
    frames = [session.sql(each) for each in gateway.call("notebook.sqlStatements", f"{line}\n{body or ''}")]
    if not frames:
        return None
    shell.user_ns["_sqldf"] = frames[-1]
    return frames[-1] if body is None else frames[-1].display()


def _run(shell: Shell, line: str, body: str | None) -> None:
    """Runs a script or another notebook among the cells' variables."""
    words = shlex.split(shell.expand(line).removeprefix("-i "))
    if not words or words[0].startswith("-"):
        raise UsageError(phrase("runMagic"))
    path = next(filter(os.path.isfile, (words[0] + end for end in ("", ".py", ".ipynb", ".sql"))), words[0])
    with open(path, encoding="utf-8-sig") as file:
        text = file.read()
    cells: list[str] | None = gateway.call("notebook.cellsOf", text)
    outer, sys.argv = sys.argv, [path, *words[1:]]
    try:
        if cells is None:
            shell.cells.run(text, path)
        for number, code in enumerate(cells or [], 1):
            if (value := shell.cells.run(code, f"{path}, code cell {number}")) is not None:
                bundles.show(value)
    finally:
        sys.argv = outer


def _time(shell: Shell, line: str, body: str | None) -> object:
    with shell.timed():
        return shell.cells.run(body or line, "<timed code>")


def _timeit(shell: Shell, line: str, body: str | None) -> None:
    from pyspark._notebook import timing

    timing.time_often(line, body, shell.user_ns)


def _matplotlib(shell: Shell, line: str, body: str | None) -> None:
    if line != "inline":
        gateway.tell("program.notice", "cells.figuresAreInline")


def _fs(shell: Shell, line: str, body: str | None) -> object:
    """Databricks' short form of `dbutils.fs`."""
    name, *words = shlex.split(f"{line} {body or ''}") or ["help"]
    flags = {"recurse": True} if "-r" in words else {}
    result = getattr(shell.dbutils.fs, name)(*(word for word in words if word != "-r"), **flags)
    return print(result) if isinstance(result, str) else result


def _cd(shell: Shell, line: str, body: str | None) -> None:
    os.chdir(os.path.expanduser(shell.expand(line).strip("'\"") or "/"))
    print(os.getcwd())


def _env(shell: Shell, line: str, body: str | None) -> object:
    name, *value = shell.expand(line).replace("=", " ", 1).split(None, 1) or [""]
    if not value:
        return os.environ[name] if name else dict(os.environ)
    os.environ[name] = value[0]
    return print(f"env: {name}={value[0]}")


def _own_variables(shell: Shell) -> list[str]:
    return sorted(name for name in shell.user_ns if name[0] != "_" and name not in (*_READY_MADE, "hash"))


def _reset(shell: Shell, line: str, body: str | None) -> None:
    if line != "-f":
        raise UsageError(phrase("resetMagic"))
    for name in _own_variables(shell):
        del shell.user_ns[name]


def _help(shell: Shell, line: str, body: str | None) -> None:
    value = eval(line, shell.user_ns)
    if inspect.isfunction(value) or inspect.ismethod(value):
        print(f"{line}{inspect.signature(value)}")
    print(inspect.getdoc(value) or f"A {type(value).__name__}, which has no help.")


IN_PYTHON: dict[str, Callable[[Shell, str, str | None], object]] = {
    "?": _help,
    "cd": _cd,
    "env": _env,
    "fs": _fs,
    "matplotlib": _matplotlib,
    "pwd": lambda *_: os.getcwd(),
    "reset": _reset,
    "run": _run,
    "sql": _sql,
    "time": _time,
    "timeit": _timeit,
    "who": lambda shell, *_: print(*_own_variables(shell), sep="\t"),
}

"""What `get_ipython()` gives. src/notebook/kernel/python-cell.ts writes a cell's magics as calls of it."""

import builtins
import contextlib
import functools
import io
import os
import re
import sys
import types
from typing import Any

from pyspark import SparkContext
from pyspark._notebook import bundles, magics
from pyspark._notebook.cells import Cells
from pyspark._notebook.dbutils import DBUtils
from pyspark._runtime import environment, gateway, notebook, sources

_EXPANDED = re.compile(r"\$\$|\{\{|\}\}|\$?\{([^{}]+)\}|\$([A-Za-z_]\w*)")


class CapturedOutput:
    """What `%%capture` keeps."""

    def __init__(self) -> None:
        self.streams = io.StringIO(), io.StringIO()

    stdout = property(lambda self: self.streams[0].getvalue())
    stderr = property(lambda self: self.streams[1].getvalue())

    def show(self) -> None:
        sys.stdout.write(self.stdout)
        sys.stderr.write(self.stderr)

    __call__ = show


class Shell:
    # Notebooks set this to "all" to see the value of every expression.
    ast_node_interactivity = "last_expr"

    def __init__(self, namespace: dict[str, Any]) -> None:
        self.user_ns = namespace
        self.cells = Cells(namespace)
        self.dbutils = DBUtils(_local_path, _announce_widget)
        # Libraries look for these. matplotlib's hook would draw figures, which the end of a cell does anyway.
        self.config: dict[str, Any] = {}
        self.events = types.SimpleNamespace(register=lambda *_: None, unregister=lambda *_: None)
        self._wrappers = contextlib.ExitStack()

    def run(self, code: str, source: int) -> None:
        try:
            with contextlib.ExitStack() as self._wrappers:
                value = self.cells.run(
                    code, sources.file_name(source), sources.parse(code, source), self.ast_node_interactivity == "all"
                )
            if value is not None:
                self.user_ns["_"] = value
                bundles.show(value, is_result=True)
        finally:
            notebook.show_figures()

    def wrap_cell(self, name: str, line: str) -> None:
        """Applies `%%time` or `%%capture` to the rest of the cell."""
        if name == "time":
            self._wrappers.enter_context(self.timed())
            return
        captured, words = CapturedOutput(), line.split()
        if "--no-stdout" not in words:
            self._wrappers.enter_context(contextlib.redirect_stdout(captured.streams[0]))
        if "--no-stderr" not in words:
            self._wrappers.enter_context(contextlib.redirect_stderr(captured.streams[1]))
        self.user_ns.update({word: captured for word in words if word.isidentifier()})

    def timed(self) -> contextlib.AbstractContextManager[None]:
        from pyspark._notebook import timing

        return timing.timed()

    def start_spark(self) -> None:
        if not SparkContext._active_spark_context:
            SparkContext.getOrCreate()._is_ready_made = True

    def run_cell_magic(self, name: str, line: str, body: str | None) -> object:
        if name in magics.IN_PYTHON:
            return magics.IN_PYTHON[name](self, line, body)
        return gateway.call("notebook.magic", _surroundings(), name, self.expand(line), body)

    def run_line_magic(self, name: str, line: str) -> object:
        return self.run_cell_magic(name, line, None)

    def magic(self, text: str) -> object:
        name, _, line = text.removeprefix("%").partition(" ")
        return self.run_line_magic(name, line)

    def system(self, command: str) -> None:
        self.run_line_magic("!", command)

    def getoutput(self, command: str) -> list[str]:
        return gateway.call("notebook.shellOutput", _surroundings(), self.expand(command)).splitlines()

    def enable_gui(self, toolkit: object = None) -> None:
        """Figures are images here, so there is no window to keep alive."""

    def expand(self, line: str) -> str:
        """Fills in `{expression}` and `$variable`. What Python cannot work out is left for the shell."""
        frame = sources.user_frame()
        variables = {**self.user_ns, **(frame.f_locals if frame else {})}

        def fill(found: re.Match[str]) -> str:
            if not (expression := found[1] or found[2]):
                return found[0][0]
            try:
                return str(eval(expression, variables)) if found[1] or expression in variables else found[0]
            except Exception:
                return found[0]

        return _EXPANDED.sub(fill, line)


def _surroundings() -> Any:
    return os.getcwd(), dict(os.environ)


def _local_path(path: str) -> str:
    return environment.own_path(gateway.call("program.resolve", path))


def _announce_widget(name: str, value: str) -> None:
    gateway.tell("program.notice", "cells.widgetKeepsDefault", {"name": name, "value": value})


def _display_html(html: str) -> None:
    bundles.publish({"text/html": html, "text/plain": html})


@functools.cache
def get_ipython() -> Shell:
    """The first call gives the program all that a notebook has."""
    shell = Shell(vars(sys.modules["__main__"]))
    builtins.__dict__.update(get_ipython=get_ipython, dbutils=shell.dbutils, displayHTML=_display_html)
    sys.path.insert(1, os.path.join(os.path.dirname(__file__), "stand_ins"))
    os.environ.setdefault("MPLBACKEND", notebook.FIGURE_BACKEND)
    return shell

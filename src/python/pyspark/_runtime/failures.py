"""Turns exceptions into the engine's descriptions of errors, and back."""

import linecache
import os
import re
import traceback
from collections.abc import Callable
from typing import Any

from py4j.protocol import Py4JJavaError
from pyspark._runtime import environment, full_width, old_python, sources
from pyspark._runtime.formulas import Place
from pyspark._runtime.phrases import phrases_in

# A `ProgramError` of src/engine/events/schema.ts.
Details = dict[str, Any]

# How to raise a TypeScript error, by its name. Each is given the message and the error's own plain fields.
ERROR_TYPES: dict[str, Callable[[str, dict[str, Any]], BaseException]] = {
    "Interrupted": lambda message, _: KeyboardInterrupt(message),
    "TypeError": lambda message, _: TypeError(message),
    "RangeError": lambda message, _: ValueError(message),
}

# The user's calls that a line of generated code stands for.
stand_ins: dict[tuple[str, int | None], tuple[Place, ...]] = {}

_OWN_FILES = (os.path.dirname(os.path.dirname(__file__)), "<frozen ", "<fused")
_FRAME_LINE = re.compile(r'^  File "(.*)", line (\d+), in .*$(?!\n    )', re.MULTILINE)
_MOST_FRAMES = 30
_MOST_NOTES = 10


def from_engine(error: dict[str, Any]) -> BaseException:
    """The exception for an error that a gateway call ended with."""
    details: Details = error["details"]
    if stack := details.get("stack"):
        details["stack"] = stack = _FRAME_LINE.sub(_with_text, stack)
    in_task = details.get("task")
    make = ERROR_TYPES.get(details["name"])
    if make and not (in_task and details["name"] in ("TypeError", "RangeError")):
        exception = make(details["message"], error["fields"])
    else:
        exception = Py4JJavaError(f"{error['message']}\n{stack}" if in_task and stack else error["message"])
    vars(exception)["_details"] = _without_gaps(details)
    return exception


def _without_gaps(details: Details) -> Details:
    """TypeScript's missing fields arrive as None."""
    return {
        key: _without_gaps(value) if key == "task" else value for key, value in details.items() if value is not None
    }


def _with_text(frame: re.Match[str]) -> str:
    """Executors do not have the program's text, so the driver adds it to their tracebacks."""
    text = linecache.getline(frame[1], int(frame[2])).strip()
    return f"{frame[0]}\n    {text}" if text else frame[0]


def add_note(error: BaseException, note: str) -> None:
    """Adds a line to the error's message. Python 3.10 has no method for it."""
    vars(error).setdefault("__notes__", []).append(note)


def annotate(error: BaseException, **details: object) -> None:
    """Notes details for `describe`, unless code nearer to the cause has done so."""
    vars(error).setdefault("_notes", details)


def hint_for(error: BaseException) -> str | None:
    """What to add to one of Python's own errors, whose cause a beginner would not see."""
    return full_width.explain(error) or old_python.explain(error)


def describe(error: BaseException) -> Details:
    notes = vars(error).get("_notes", {})
    if isinstance(error, RuntimeError) and isinstance(error.__cause__, StopIteration):
        error = error.__cause__
    summary = traceback.TracebackException.from_exception(error)
    frames = [frame for ran in summary.stack for frame in _as_written(ran) if not frame.filename.startswith(_OWN_FILES)]
    places = [(sources.source_of(frame.filename), frame.lineno) for frame in frames]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((sources.source_of(error.filename), error.lineno))
    sites = [{"source": source, "line": line} for source, line in places if source is not None and line]

    details: Details = {"name": type(error).__name__, "message": _message(error, summary), "site": notes.get("site")}
    if hint := hint_for(error):
        details["message"] += f"\n{hint}"
    if phrases := phrases_in(details["message"]):
        details["phrases"] = phrases
    if sites:
        details["site"] = sites[-1]
    if frames:
        shown = traceback.StackSummary.from_list(frames).format()[-_MOST_FRAMES:]
        details["stack"] = f"Traceback (most recent call last):\n{''.join(shown)}".rstrip()
    elif not environment.is_driver:
        details["stack"] = "Traceback (most recent call last):\n  (inside PySpark)"
    if isinstance(error, SyntaxError) and (error.offset or 0) > 0:
        details["column"] = error.offset
    if "culprit" in notes:
        details["culprit"] = notes["culprit"]
    return details | vars(error).get("_details", {})


def _as_written(frame: traceback.FrameSummary) -> list[traceback.FrameSummary]:
    return [traceback.FrameSummary(*place) for place in stand_ins.get((frame.filename, frame.lineno), ())] or [frame]


def _message(error: BaseException, summary: traceback.TracebackException) -> str:
    """With Python's own suggestions and any notes, but without the place of a syntax error."""
    vars(summary)["__notes__"] = None
    first = next((line for line in summary.format_exception_only() if not line.startswith(" ")), "")
    notes = getattr(error, "__notes__", [])[:_MOST_NOTES]
    return "\n".join([first.partition(":")[2].strip(), *map(str, notes)]).strip()

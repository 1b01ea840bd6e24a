"""Answers the editor's questions about a program. The program is only ever parsed, never run."""

import inspect
import json
import keyword
import re
import warnings
from typing import Any

from pyspark._editor.inference import Instance, Scope, unwrap
from pyspark._runtime.failures import hint_for
from pyspark._runtime.phrases import phrases_in

_WORD_AT_END = re.compile(r"\w*$")


def answer(question: str, code: str, before: str) -> str:
    """`before` is the code up to the cursor. The answers are for src/ui/program/editor/monaco/python-service.ts."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return json.dumps({"check": check, "complete": complete, "describe": describe}[question](code, before))


def check(code: str, _before: str) -> dict[str, Any] | None:
    try:
        compile(code, "main.py", "exec", dont_inherit=True)
    except SyntaxError as error:
        # An error that the compiler finds after parsing comes without its line.
        error.text = error.text or "".join(code.split("\n")[(error.lineno or 1) - 1 :][:1])
        start = (error.lineno or 1, max(error.offset or 1, 1))
        end = max((error.end_lineno or 1, error.end_offset or 1), (start[0], start[1] + 1))
        message = "\n".join(filter(None, [error.msg, hint_for(error)]))
        return {"message": message, "phrases": phrases_in(message), "range": [*start, *end]}
    return None


def _candidates(code: str, stem: str) -> dict[str, object]:
    """All that a name could be, where `stem` is the code before it."""
    scope = Scope(code, stem)
    if imported := re.search(r"^\s*from\s+([\w.]+)\s+import\s[\w\s,(]*\Z", stem.rpartition("\n")[2]):
        return scope.members(scope.module(imported[1]))
    return scope.members(scope.infer_text(stem.rstrip()[:-1])) if stem.rstrip().endswith(".") else scope.names()


def complete(code: str, before: str) -> list[dict[str, str]]:
    stem = _WORD_AT_END.sub("", before)
    entries = [_entry(name, value) for name, value in _candidates(code, stem).items()]
    if not stem.rstrip().endswith("."):
        entries += [{"name": word, "kind": "Keyword", "signature": "", "help": ""} for word in keyword.kwlist]
    return entries


def describe(code: str, before: str) -> dict[str, str] | None:
    """The name that ends at the cursor."""
    stem = _WORD_AT_END.sub("", before)
    name = before[len(stem) :]
    value = _candidates(code, stem).get(name)
    return None if value is None else _entry(name, value)


def _entry(name: str, value: object) -> dict[str, str]:
    if value is None:
        return {"name": name, "kind": "Variable", "signature": "", "help": ""}
    if isinstance(value, Instance):
        kind, signature, subject = "Variable", f"{name}: {value.cls.__name__}", value.cls
    elif inspect.ismodule(value):
        kind, signature, subject = "Module", name, value
    elif callable(subject := unwrap(value)) and not inspect.isdatadescriptor(value):
        kind, signature = "Class" if inspect.isclass(subject) else "Method", name + _parameters(subject)
    else:
        kind, signature = "Property", name
    text = inspect.getdoc(subject) if callable(subject) or inspect.ismodule(subject) else None
    return {"name": name, "kind": kind, "signature": signature, "help": text or ""}


def _parameters(function: Any) -> str:
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return "(...)"
    shown = (each.replace(annotation=each.empty) for each in parameters if each.name not in ("self", "cls"))
    return re.sub(r"<function (\w+) at \w+>", r"\1", f"({', '.join(map(str, shown))})")

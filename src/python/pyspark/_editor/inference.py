"""Guesses what an expression is from assignments, imports and the return types of `pyspark`."""

import ast
import builtins
import functools
import importlib
import inspect
import re
import sys
from contextlib import suppress
from os.path import commonprefix
from types import UnionType
from typing import Any, NamedTuple, get_args, get_origin

from pyspark._typing import Self

_READY_MADE = {"sc": ("pyspark", "SparkContext"), "spark": ("pyspark.sql", "SparkSession")}
_LITERALS: dict[type, type] = {
    ast.List: list,
    ast.ListComp: list,
    ast.Dict: dict,
    ast.DictComp: dict,
    ast.JoinedStr: str,
}
_MOST_REPAIRS = 8


class Instance(NamedTuple):
    cls: type


def unwrap(member: Any) -> Any:
    """The function behind a property or a class method."""
    if isinstance(member, functools.cached_property):
        return member.func
    return getattr(member, "fget", None) or getattr(member, "__func__", member)


def _parse_leniently(code: str) -> ast.Module:
    """The line being typed is seldom valid, so a broken line is replaced, or else all from it on is dropped."""
    lines = code.split("\n")
    for _ in range(_MOST_REPAIRS):
        try:
            return ast.parse("\n".join(lines))
        except SyntaxError as error:
            at = min(error.lineno or 1, len(lines)) - 1
            stand_in = re.sub(r"\S.*", "pass", lines[at])
            lines = lines[:at] if lines[at] == stand_in else [*lines[:at], stand_in, *lines[at + 1 :]]
    return ast.Module([], [])


def _last_expression(text: str) -> ast.expr | None:
    """The chain of names, calls and subscripts that the text ends with."""
    text = re.sub(r"""("[^"\n]*"|'[^'\n]*')|#.*|\\\n""", lambda found: "''" if found[1] else " ", text[-5000:])
    text = re.sub(r"\s+\.", ".", text.rstrip())
    depth, start = 0, len(text)
    while start > 0:
        character = text[start - 1]
        depth += (character in ")]}") - (character in "([{")
        if depth < 0 or (depth == 0 and not (character.isalnum() or character in "_.'([{")):
            break
        start -= 1
    with suppress(SyntaxError):
        return ast.parse(text[start:], mode="eval").body
    return None


class Scope:
    """The names that are bound above the cursor. None stands for whatever is not known."""

    def __init__(self, code: str, before: str) -> None:
        self._bound: dict[str, object] = {}
        for name, (module, cls) in _READY_MADE.items():
            self._bound[name] = Instance(getattr(self.module(module), cls))
        line = before.count("\n") + 1
        nodes = [node for node in ast.walk(_parse_leniently(code)) if getattr(node, "lineno", line + 1) <= line]
        for node in sorted(nodes, key=lambda each: vars(each)["lineno"]):
            self._bind(node)

    def _bind(self, node: ast.AST) -> None:
        match node:
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                self._bound[name] = self.infer(value)
            case ast.With(items=[ast.withitem(context_expr=value, optional_vars=ast.Name(id=name))]):
                self._bound[name] = self.infer(value)
            case ast.Import(names=aliases):
                for alias in aliases:
                    top = alias.name.partition(".")[0]
                    self._bound[alias.asname or top] = self.module(alias.name if alias.asname else top)
            case ast.ImportFrom(module=str(module), names=aliases):
                members = self.members(self.module(module))
                for alias in aliases:
                    found = members.get(alias.name) or self.module(f"{module}.{alias.name}")
                    self._bound |= members if alias.name == "*" else {alias.asname or alias.name: found}
            case (
                ast.Name(id=name, ctx=ast.Store())
                | ast.arg(arg=name)
                | ast.FunctionDef(name=name)
                | ast.ClassDef(name=name)
            ):
                self._bound.setdefault(name, None)

    def module(self, name: str) -> object:
        """Only `pyspark` is imported on a program's word."""
        if name.partition(".")[0] == "pyspark":
            with suppress(ImportError):
                return importlib.import_module(name)
        return sys.modules.get(name)

    def names(self) -> dict[str, object]:
        return self.members(builtins) | self._bound

    def members(self, owner: object) -> dict[str, object]:
        if owner is None:
            return {}
        subject = owner.cls if isinstance(owner, Instance) else owner
        found = {name: inspect.getattr_static(subject, name, None) for name in dir(subject) if not name.startswith("_")}
        return {name: member for name, member in found.items() if not hasattr(member, "is_refusal")}

    def infer_text(self, text: str) -> object:
        return self.infer(_last_expression(text))

    def infer(self, node: ast.expr | None) -> object:
        match node:
            case ast.Name(id=name):
                return self._bound.get(name, vars(builtins).get(name))
            case ast.Constant(value=value):
                return Instance(type(value))
            case ast.Attribute(value=value, attr=name):
                owner = self.infer(value)
                return _read(self.members(owner).get(name), owner)
            case ast.Call(func=function):
                called = self.infer(function)
                if isinstance(called, type):
                    return Instance(called)
                return _returned(*called) if isinstance(called, _Bound) else _returned(called, None)
            case _:
                return Instance(_LITERALS[type(node)]) if type(node) in _LITERALS else None


def _read(member: object, owner: object) -> object:
    """What reading an attribute gives."""
    if isinstance(member, (property, functools.cached_property)):
        return _returned(member, owner)
    if inspect.isroutine(unwrap(member)) and not inspect.ismethoddescriptor(unwrap(member)):
        return _Bound(member, owner)
    if inspect.isclass(member) or inspect.ismodule(member) or member is None:
        return member
    return _returned(getattr(type(member), "__get__", None), owner) or Instance(type(member))


class _Bound(NamedTuple):
    function: object
    owner: object


def _returned(function: object, owner: object) -> object:
    """What a function's annotation says that it returns."""
    if not inspect.isfunction(function := unwrap(function)):
        return None
    annotation = function.__annotations__.get("return", "")
    if annotation in ("Self", Self):
        return Instance(owner) if isinstance(owner, type) else owner
    return _named(annotation, function.__module__)


def _named(annotation: object, own: str) -> Instance | None:
    """An annotation is a class, perhaps with arguments or in a union, or the text of one or of an alias."""
    if isinstance(annotation, UnionType):
        return _named(get_args(annotation)[0], own)
    if annotation is Any:
        return None
    if not isinstance(annotation, str):
        return Instance(found) if isinstance(found := get_origin(annotation) or annotation, type) else None
    name = re.split(r"[\[ ]", annotation)[0]
    # The class is often imported only for type checking, so the modules nearest to the function's are searched.
    modules = sorted(sys.modules, key=lambda each: -len(commonprefix([each, own])))
    for module in ["builtins", own, *(each for each in modules if each.startswith("pyspark"))]:
        if found := _named(vars(sys.modules[module]).get(name), module):
            return found
    return None

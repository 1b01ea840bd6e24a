"""The user's program and shell entries: which line is running, and what it assigns to."""

import ast
import dis
import functools
import io
import linecache
import re
import sys
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any, NamedTuple, TypedDict, cast

from pyspark._runtime import environment
from pyspark._typing import T

_NUMBERED = re.compile(r"<(?:shell entry |cell .*, In\[)(\d+)]?>")


class Site(TypedDict):
    source: int
    line: int


Definition = ast.Lambda | ast.FunctionDef
# Where an expression ends, and whether it is a call.
_End = tuple[int | None, int | None, bool]

# By file name. Only the driver has them.
trees: dict[str, ast.Module] = {}
# The number of each source's cell, if it is one.
cell_names: dict[int, str] = {}


def file_name(source: int) -> str:
    if source in cell_names:
        return f"<cell {cell_names[source]}, In[{source}]>"
    return f"<shell entry {source}>" if source else environment.current.program


def source_of(name: str) -> int | None:
    """The number of the user's source with this file name, if it is one."""
    if name == environment.current.program:
        return 0
    found = _NUMBERED.fullmatch(name)
    return int(found[1]) if found else None


def parse(code: str, source: int) -> ast.Module:
    name = file_name(source)
    trees[name] = parse_as(code, name)
    return trees[name]


def parse_as(code: str, name: str) -> ast.Module:
    """Keeps the text for tracebacks. `ast.parse` would put a frame of its own in that of a syntax error."""
    # `splitlines` also cuts at form feeds and U+2028, where the parser does not.
    linecache.cache[name] = (len(code), None, io.StringIO(code, newline=None).readlines(), name)
    return cast("ast.Module", compile(code, name, "exec", ast.PyCF_ONLY_AST, dont_inherit=True))


@functools.cache
def _definitions(name: str) -> list[Definition]:
    return [node for node in ast.walk(trees[name]) if isinstance(node, (ast.Lambda, ast.FunctionDef))]


def definition_of(code: CodeType) -> Definition | None:
    """The innermost one whose body holds all the code's instructions. Several lambdas may share a line."""
    if code.co_filename not in trees:
        return None
    found = [
        node
        for node in _definitions(code.co_filename)
        if min(each.lineno for each in [node, *getattr(node, "decorator_list", [])]) == code.co_firstlineno
        and getattr(node, "name", "<lambda>") == code.co_name
    ]
    if len(found) > 1:
        spans = [((line, start), (last, end)) for line, last, start, end in _positions(code) if end and line and last]
        found = [node for node in found if spans and all(_holds(cast("ast.expr", node.body), *each) for each in spans)]
    return found[-1] if found else None


def _positions(code: CodeType) -> list[tuple[Any, Any, Any, Any]]:
    """The lines and columns of each instruction, which Python 3.10 does not keep."""
    return list(getattr(code, "co_positions", list)())


def _holds(node: ast.expr, start: tuple[Any, Any], end: tuple[Any, Any]) -> bool:
    return (node.lineno, node.col_offset) <= start and end <= (node.end_lineno, node.end_col_offset)


class Errand(NamedTuple):
    """A call that the user made earlier, and for which a library is working now, as a stream does in each batch."""

    operation: str
    site: Site | None
    # Whether the RDDs being defined are inside the call, and not what it returns.
    is_step: bool = False


def on_errand(errand: Errand, function: Callable[..., T], *args: object) -> T:
    """Calls the function. The line on which the program happens to be waiting is hidden from it."""
    return function(*args)


def _responsible_frame(frame: FrameType | None) -> FrameType | None:
    while frame and frame.f_code.co_filename not in trees and frame.f_code is not on_errand.__code__:
        frame = frame.f_back
    return frame


def _errand_of(frame: FrameType | None) -> Errand | None:
    return frame.f_locals["errand"] if frame and frame.f_code is on_errand.__code__ else None


def _user_frame(frame: FrameType | None) -> FrameType | None:
    frame = _responsible_frame(frame)
    return None if _errand_of(frame) else frame


def user_frame() -> FrameType | None:
    """The innermost one that is running the user's code."""
    return _user_frame(sys._getframe(1))


def current_errand() -> Errand | None:
    """None where code of the user's is running inside it."""
    return _errand_of(_responsible_frame(sys._getframe(1)))


def call_site() -> Site | None:
    """The innermost line of the user's that is running on the driver."""
    frame = _responsible_frame(sys._getframe(1)) if trees else None
    if errand := _errand_of(frame):
        return errand.site
    return frame and {"source": source_of(frame.f_code.co_filename) or 0, "line": frame.f_lineno}


@functools.cache
def _destinations(name: str) -> dict[_End, ast.expr | None]:
    """The target of each assigned expression; None for one that is returned."""
    found: dict[_End, ast.expr | None] = {}
    for node in ast.walk(trees[name]):
        match node:
            case (
                ast.Assign(targets=[target, *_], value=value) | ast.AnnAssign(target=target, value=ast.expr() as value)
            ):
                pass
            case ast.Return(value=ast.expr() as value):
                target = None
            case _:
                continue
        pairs = [(target, value)]
        if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
            pairs = zip(target.elts, value.elts, strict=False)
        for each, part in pairs:
            found[part.end_lineno, part.end_col_offset, isinstance(part, ast.Call)] = each
    return found


@functools.lru_cache(64)
def _ends(code: CodeType) -> list[_End]:
    """For each instruction of the code. During a call, Python 3.11 points at the cache that follows it."""
    is_call: list[bool] = []
    for name in (dis.opname[opcode] for opcode in code.co_code[::2]):
        is_call.append(is_call[-1] if name == "CACHE" else name.startswith("CALL"))
    return [(line, column, call) for (_, line, _, column), call in zip(_positions(code), is_call, strict=False)]


def _stored_next(frame: FrameType) -> ast.expr | None:
    """Without positions: the plain variable that the next instruction sets."""
    following = next(each for each in dis.get_instructions(frame.f_code) if each.offset > frame.f_lasti)
    is_stored = following.opname in ("STORE_NAME", "STORE_FAST", "STORE_GLOBAL", "STORE_DEREF")
    return ast.Name(following.argval) if is_stored else None


def _destination() -> ast.expr | None:
    frame = sys._getframe(1)
    while frame := _user_frame(frame):
        if not (ends := _ends(frame.f_code)):
            return _stored_next(frame)
        end = ends[frame.f_lasti // 2]
        destinations = _destinations(frame.f_code.co_filename)
        if end not in destinations or destinations[end]:
            return destinations.get(end)
        frame = frame.f_back
    return None


def assigned_name(position: int | None = None) -> str | None:
    """The variable that the user's running call is about to be stored in, or its `position`th if it is unpacked."""
    target = _destination()
    if position is not None:
        target = target.elts[position] if isinstance(target, ast.Tuple) and position < len(target.elts) else None
    return ast.unparse(target) if isinstance(target, (ast.Name, ast.Attribute)) else None

"""Writes a run of steps as one loop, which passes a record at a time through them all and counts after each."""

import builtins
import functools
import itertools
from collections.abc import Callable, Generator, Iterator
from operator import length_hint
from types import CodeType, FunctionType
from typing import Any

from pyspark._runtime import failures
from pyspark._runtime.formulas import Place
from pyspark._tasks.inlining import Inlined, Scope, expression_of, gives_pair

# What each gives to its function, and how it makes `y` from the record `x` and the function's result.
# One that ends in a colon opens a block.
OPERATORS = {
    "map": ("{x}", "{y} = {result}"),
    "filter": ("{x}", "if {result}:"),
    "flatMap": ("{x}", "for {y} in {result}:"),
    "mapValues": ("{x}[1]", "{y} = {x}[0], {result}"),
    "flatMapValues": ("{x}[1]", "for {y} in __zip(__repeat({x}[0]), {result}):"),
    "keyBy": ("{x}", "{y} = {result}, {x}"),
    "keys": ("", "{y} = {x}[0]"),
    "values": ("", "{y} = {x}[1]"),
    "asKey": ("", "{y} = {x}, None"),
}

_PAIR = "(__k, __v)"
_UNPACK = _PAIR + " = {x}"

# What becomes of a record that has passed through them all. The others save yielding it, by doing to `kept` what
# the reader would. If one fails, the record is yielded after all, so that the error is the reader's own.
OUTLETS = {
    "yield": [],
    "drop": ["pass"],
    "keep": ["__kept.append({x})"],
    "add": ["__kept[0] = __kept[0] + {x}"],
    "addByKey": [_UNPACK, "__kept[__k] = __kept[__k] + __v if __k in __kept else __v"],
    "group": [_UNPACK, "if __k in __kept: __kept[__k].append(__v)", "else: __kept[__k] = [__v]"],
}

Loop = Callable[..., Generator[Any]]
# A line of the loop, its stage (0 for the source, and n for the nth operator), and the calls that it stands for.
_Line = tuple[str, int, tuple[Place, ...]]
_Formulas = tuple[Inlined | None, ...]

_loop_numbers = itertools.count()


def _owners(has_own: Iterator[object]) -> list[int]:
    """For each stage, the latest that has some variable of its own."""
    return list(itertools.accumulate((at if own else 0 for at, own in enumerate(has_own, 1)), max, initial=0))


def _counters(operators: tuple[str, ...]) -> list[int]:
    """An operator that opens no block changes no count."""
    return _owners(OPERATORS[operator][1].endswith(":") for operator in operators)


def _records(operators: tuple[str, ...]) -> list[str]:
    """The variable that holds each stage's record."""
    return [f"__x{at}" for at in _owners("{y}" in OPERATORS[operator][1] for operator in operators)]


def _makes_pair(operator: str, formula: Inlined | None) -> bool:
    return gives_pair(formula) if operator == "map" and formula else operator in ("mapValues", "keyBy", "asKey")


def _step(at: int, operator: str, formula: Inlined | None, x: str, y: str, margin: str) -> Iterator[_Line]:
    argument, statement = (part.format(x=x, y=y, result="{result}") for part in OPERATORS[operator])
    if not formula:
        yield margin + statement.format(result=f"__f{at}({argument})"), at, ()
        return
    if argument != x:
        yield f"{margin}__x_ = {argument}", at, ()
    before, after = statement.split("{result}")
    pieces = expression_of(formula, x if argument == x else "__x_")
    for index, (text, places) in enumerate(pieces, 1):
        yield (margin + before) * (index == 1) + text + after * (index == len(pieces)), at, places


def _loop(
    operators: tuple[str, ...], formulas: _Formulas, outlet: str, samples: bool, counts_source: bool
) -> Iterator[_Line]:
    margin = "  "
    records = _records(operators)
    shortcut = OUTLETS[outlet]
    # A pair that would be taken apart at once is never made.
    if operators and _UNPACK in shortcut and _makes_pair(operators[-1], formulas[-1]):
        records[-1], shortcut = _PAIR, shortcut[1:]
    for at, counter in enumerate(_counters(operators)):
        if at:
            yield from _step(at, operators[at - 1], formulas[at - 1], records[at - 1], records[at], margin)
        else:
            yield f"{margin}for __x0 in __source:", 0, ()
        if counter == at:
            margin += " "
            if at or counts_source:
                yield f"{margin}__n{at} += 1", 0, ()
        if samples:
            yield f"{margin}if __n{counter} <= __limit{at}: __taps[{at}].sample({records[at]})", 0, ()
    guarded = ["try:", *(f" {line}" for line in shortcut), "except __Exception:", " yield {x}", " raise"]
    for line in guarded if shortcut else ["yield {x}"]:
        yield margin + line.format(x=records[-1]), 0, ()


@functools.lru_cache(1000)
def _compile(
    operators: tuple[str, ...], formulas: _Formulas, cells: tuple[str, ...], is_sized: bool, outlet: str
) -> tuple[CodeType, tuple[Any, ...]]:
    """
    The loop's code, and its last arguments. Its own names start with two underscores, as no formula's do, and it uses
    no global or built-in.
    """
    counters = _counters(operators)
    stages = range(len(counters))
    all_full = " and ".join(f"__n{counters[at]} >= __limit{at}" for at in reversed(stages))
    head = [
        "def loop(__source, __functions, __taps, __kept, __zip, __repeat, __left, __blame, __Exception):",
        f" [{', '.join(f'__f{at}' for at in stages[1:])}] = __functions",
        *(f" __n{at} = 0; __limit{at} = __taps[{at}].limit + 1" for at in stages),
        " __size = __left(__source)" if is_sized else "",
        " try:",
    ]
    body = [
        *_loop(operators, (None,) * len(operators), "yield", True, True),
        (f"   if {all_full}: break", 0, ()),
        *_loop(operators, formulas, outlet, False, not is_sized),
    ]
    tail = [
        "  for __tap in __taps: __tap.complete = True",
        " except __Exception as __error:",
        "  __blame(__error, __taps)",
        "  raise",
        " finally:",
        "  __n0 = __size - __left(__source)" if is_sized else "",
        *(f"  __taps[{at}].count = __n{counters[at]}" for at in stages),
    ]
    lines = dict(enumerate(body, len(head) + 2))
    name = f"<fused {next(_loop_numbers)}>"
    failures.stand_ins.update({(name, number): line[2] for number, line in lines.items() if line[2]})

    def blame(error: Exception, taps: list[Any]) -> None:
        assert error.__traceback__
        stage = lines[error.__traceback__.tb_lineno][1]
        variables = error.__traceback__.tb_frame.f_locals
        taps[stage].blame(error, *([variables[_records(operators)[stage - 1]]] if stage else []))

    text = "\n ".join([f"def enclose({', '.join(cells)}):", *head, *(line[0] for line in body), *tail, "return loop"])
    namespace: dict[str, Any] = {}
    exec(compile(text, name, "exec"), namespace)
    return namespace["enclose"](*cells).__code__, (zip, itertools.repeat, length_hint, blame, Exception)


def fuse(operators: tuple[str, ...], functions: list[Any], is_sized: bool, outlet: str | None) -> Loop:
    """
    A generator function of the source's iterator, a function for each operator, a tap for the source and each, and
    what the outlet keeps. It samples until every tap is full, and goes on in a loop that only counts.
    A sized source counts itself. Without an outlet, the loop is one that any functions can share, and yields.
    """
    scope = Scope()
    inlined = (scope.inline(function) if outlet else None for function in functions)
    formulas = tuple(each if each and len(each.formula.parameters) == 1 else None for each in inlined)
    code, defaults = _compile(operators, formulas, tuple(scope.cells), is_sized, outlet or "yield")
    closure = tuple(scope.cells[name] for name in code.co_freevars)
    # C code that imports, as unpickling a record does, looks for the built-ins in the running function's globals.
    return FunctionType(code, scope.globals or {"__builtins__": builtins}, argdefs=defaults, closure=closure)

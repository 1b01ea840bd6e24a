"""Writes a run of steps as one loop, which passes a record at a time through them all and counts after each."""

import functools
import itertools
from collections.abc import Callable, Generator, Iterator
from operator import length_hint
from types import FunctionType
from typing import Any

from pyspark._runtime import failures
from pyspark._runtime.formulas import Formula, formula_of
from pyspark._runtime.pickled_functions import global_names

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

# What becomes of a record that has passed through them all. The others save yielding it, by doing to `kept` what
# the reader would. If one fails, the record is yielded after all, so that the error is the reader's own.
OUTLETS = {
    "yield": [],
    "drop": ["pass"],
    "keep": ["__kept.append({x})"],
    "add": ["__kept[0] = __kept[0] + {x}"],
    "addByKey": ["__k, __v = {x}", "__kept[__k] = __kept[__k] + __v if __k in __kept else __v"],
    "group": ["__k, __v = {x}", "if __k in __kept: __kept[__k].append(__v)", "else: __kept[__k] = [__v]"],
}

type Loop = Callable[..., Generator[Any]]
# A line of the loop, its stage (0 for the source, and n for the nth operator), and the formula that it holds.
type _Line = tuple[str, int, Formula | None]
type _Formulas = tuple[Formula | None, ...]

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


def _loop(
    operators: tuple[str, ...], formulas: _Formulas, outlet: str, samples: bool, counts_source: bool
) -> Iterator[_Line]:
    margin = "  "
    records = _records(operators)
    for at, counter in enumerate(_counters(operators)):
        if at:
            argument, statement = OPERATORS[operators[at - 1]]
            argument = argument.format(x=records[at - 1])
            if formula := formulas[at - 1]:
                yield f"{margin}{formula.parameters[0]} = {argument}", at, None
            result = f"({formula.text})" if formula else f"__f{at}({argument})"
            yield margin + statement.format(x=records[at - 1], y=records[at], result=result), at, formula
        else:
            yield f"{margin}for __x0 in __source:", 0, None
        if counter == at:
            margin += " "
            if at or counts_source:
                yield f"{margin}__n{at} += 1", 0, None
        if samples:
            yield f"{margin}if __n{counter} <= __limit{at}: __taps[{at}].sample({records[at]})", 0, None
    shortcut = [f" {line}" for line in OUTLETS[outlet]]
    for line in ["try:", *shortcut, "except __Exception:", " yield {x}", " raise"] if shortcut else ["yield {x}"]:
        yield margin + line.format(x=records[-1]), 0, None


@functools.lru_cache(1000)
def _compile(operators: tuple[str, ...], formulas: _Formulas, is_sized: bool, outlet: str) -> FunctionType:
    """The loop's own names start with two underscores, as no formula's do, and it uses no global or built-in."""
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
        *_loop(operators, formulas, "yield", True, True),
        (f"   if {all_full}: break", 0, None),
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
    lines = dict(enumerate(body, len(head) + 1))
    name = f"<fused {next(_loop_numbers)}>"
    failures.stand_ins.update({(name, number): line[2].place for number, line in lines.items() if line[2]})

    def blame(error: Exception, taps: list[Any]) -> None:
        assert error.__traceback__
        stage = lines[error.__traceback__.tb_lineno][1]
        variables = error.__traceback__.tb_frame.f_locals
        taps[stage].blame(error, *([variables[_records(operators)[stage - 1]]] if stage else []))

    namespace: dict[str, Any] = {}
    exec(compile("\n".join([*head, *(line[0] for line in body), *tail]), name, "exec"), namespace)
    loop = namespace["loop"]
    loop.__defaults__ = (zip, itertools.repeat, length_hint, blame, Exception)
    return loop


def fuse(operators: tuple[str, ...], is_sized: bool) -> Loop:
    """
    A generator function of the source's iterator, a function for each operator, a tap for the source and each, and
    what the outlet keeps. It samples until every tap is full, and goes on in a loop that only counts.
    A sized source counts itself.
    """
    return _compile(operators, (None,) * len(operators), is_sized, "yield")


def fuse_with_formulas(operators: tuple[str, ...], functions: list[Any], is_sized: bool, outlet: str) -> Loop:
    """The same, for enough records to be worth compiling a loop in which formulas take the place of calls."""
    plain = [each for each in functions if (formula := formula_of(each)) and len(formula.parameters) == 1]
    # They will share one namespace, in which a parameter would hide a global of the same name.
    used = {name for each in plain for name in global_names(each.__code__)}
    plain = [each for each in plain if each.__globals__ is plain[0].__globals__]
    chosen = [each for each in plain if each.__code__.co_varnames[0] not in used]
    formulas = tuple(formula_of(each) if id(each) in map(id, chosen) else None for each in functions)
    loop = _compile(operators, formulas, is_sized, outlet)
    return FunctionType(loop.__code__, chosen[0].__globals__, argdefs=loop.__defaults__) if chosen else loop

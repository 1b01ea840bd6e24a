"""Writes a run of steps as one loop, which passes a record at a time through them all and counts after each."""

import functools
import itertools
from collections.abc import Callable, Generator, Iterator
from operator import length_hint
from typing import Any

# Each is given the record `x` and the function `f`, and makes `y`. One that ends in a colon opens a block.
OPERATORS = {
    "map": "{y} = {f}({x})",
    "filter": "if {f}({y} := {x}):",
    "flatMap": "for {y} in {f}({x}):",
    "mapValues": "{y} = {x}[0], {f}({x}[1])",
    "flatMapValues": "for {y} in zip(repeat({x}[0]), {f}({x}[1])):",
    "keyBy": "{y} = {f}({x}), {x}",
    "keys": "{y} = {x}[0]",
    "values": "{y} = {x}[1]",
    "asKey": "{y} = {x}, None",
}

# A line of the loop, and the stage that it belongs to: 0 for the source, and n for the nth operator.
type _Line = tuple[str, int]


def _counters(operators: tuple[str, ...]) -> list[int]:
    """For each stage, the one whose counter it shares: an operator that opens no block changes no count."""
    own = (at if OPERATORS[operator].endswith(":") else 0 for at, operator in enumerate(operators, 1))
    return list(itertools.accumulate(own, max, initial=0))


def _loop(operators: tuple[str, ...], samples: bool, counts_source: bool) -> Iterator[_Line]:
    margin = "  "
    for at, counter in enumerate(_counters(operators)):
        line = (
            OPERATORS[operators[at - 1]].format(x=f"x{at - 1}", y=f"x{at}", f=f"f{at}") if at else "for x0 in source:"
        )
        yield margin + line, at
        if counter == at:
            margin += " "
            if at or counts_source:
                yield f"{margin}n{at} += 1", 0
        if samples:
            yield f"{margin}if n{counter} <= limit{at}: taps[{at}].sample(x{at})", 0
    yield f"{margin}yield x{len(operators)}", 0


@functools.cache
def fuse(operators: tuple[str, ...], is_sized: bool) -> Callable[..., Generator[Any]]:
    """
    A generator function of the source's iterator, a function for each operator, and a tap for the source and each.
    It samples until every tap is full, and goes on in a loop that only counts. A sized source counts itself.
    """
    counters = _counters(operators)
    stages = range(len(counters))
    all_full = " and ".join(f"n{counters[at]} >= limit{at}" for at in reversed(stages))
    head = [
        "def loop(source, functions, taps):",
        f" [{', '.join(f'f{at}' for at in stages[1:])}] = functions",
        *(f" n{at} = 0; limit{at} = taps[{at}].limit + 1" for at in stages),
        " size = length_hint(source)" if is_sized else "",
        " try:",
    ]
    body = [*_loop(operators, True, True), (f"   if {all_full}: break", 0), *_loop(operators, False, not is_sized)]
    tail = [
        "  for tap in taps: tap.complete = True",
        " except Exception as error:",
        "  failed = stage_at[error.__traceback__.tb_lineno]",
        "  taps[failed].blame(error, *([locals()[f'x{failed - 1}']] if failed else []))",
        "  raise",
        " finally:",
        "  n0 = size - length_hint(source)" if is_sized else "",
        *(f"  taps[{at}].count = n{counters[at]}" for at in stages),
    ]
    stage_at = {number: stage for number, (_, stage) in enumerate(body, len(head) + 1)}
    namespace: dict[str, Any] = {"repeat": itertools.repeat, "length_hint": length_hint, "stage_at": stage_at}
    exec(compile("\n".join([*head, *(line for line, _ in body), *tail]), "<fused>", "exec"), namespace)
    return namespace["loop"]

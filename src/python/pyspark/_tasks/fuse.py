"""Writes a run of steps as one loop, which passes a record at a time through them all and counts after each."""

import functools
import itertools
from collections.abc import Callable, Generator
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
_ONE_FOR_ONE = {name for name, line in OPERATORS.items() if not line.endswith(":")}


@functools.cache
def fuse(operators: tuple[str, ...]) -> Callable[..., Generator[Any]]:
    """A generator function of the source, a function for each operator, and a tap for the source and each."""
    stages = range(len(operators) + 1)
    lines = [
        "def loop(source, functions, taps):",
        f" [{', '.join(f'f{at}' for at in stages[1:])}] = functions",
        *(f" n{at} = 0; limit{at} = taps[{at}].limit + 1" for at in stages),
        " try:",
    ]
    # The stage whose line each line of the loop is, to tell which one an exception came from.
    stage_at: dict[int, int] = {}
    counters: list[int] = []
    margin = "  "
    for at, operator in zip(stages, ("source", *operators), strict=True):
        line = OPERATORS[operator].format(x=f"x{at - 1}", y=f"x{at}", f=f"f{at}") if at else "for x0 in source:"
        lines.append(margin + line)
        stage_at[len(lines)] = at
        if operator in _ONE_FOR_ONE:
            counters.append(counters[-1])
        else:
            counters.append(at)
            margin += " "
            lines.append(f"{margin}n{at} += 1")
        lines.append(f"{margin}if n{counters[at]} <= limit{at}: taps[{at}].sample(x{at})")
    lines += [
        f"{margin}yield x{stages[-1]}",
        "  for tap in taps: tap.complete = True",
        " except Exception as error:",
        "  failed = stage_at.get(error.__traceback__.tb_lineno, 0)",
        "  taps[failed].blame(error, *([locals()[f'x{failed - 1}']] if failed else []))",
        "  raise",
        " finally:",
        *(f"  taps[{at}].count = n{counters[at]}" for at in stages),
    ]
    namespace: dict[str, Any] = {"repeat": itertools.repeat, "stage_at": stage_at}
    exec(compile("\n".join(lines), "<fused>", "exec"), namespace)
    return namespace["loop"]

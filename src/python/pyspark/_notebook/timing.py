"""`%time` and `%timeit`."""

import contextlib
import getopt
import re
import statistics
import time
import timeit
from collections.abc import Iterator
from typing import Any

_REPEATS = 7


def _duration(seconds: float) -> str:
    if seconds >= 60:
        return f"{int(seconds // 60)}min {int(seconds % 60)}s"
    units = {"s": 1, "ms": 1e-3, "μs": 1e-6}
    unit, size = next(((unit, size) for unit, size in units.items() if seconds >= size), ("ns", 1e-9))
    return f"{seconds / size:.3g} {unit}"


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


@contextlib.contextmanager
def timed() -> Iterator[None]:
    """Prints no CPU time: the driver's says nothing about a job's."""
    start = time.perf_counter()
    yield
    print(f"Wall time: {_duration(time.perf_counter() - start)}")


def time_often(line: str, body: str | None, namespace: dict[str, Any]) -> None:
    """With a body, the rest of the line is set-up that is not timed."""
    flags = re.match(r"(\s*-([nr]\s*\d+|[a-z]\b))*", line)
    written = flags[0] if flags else ""
    options = dict(getopt.getopt(written.split(), "n:r:")[0])
    code = line[len(written) :].strip()
    timer = timeit.Timer(code if body is None else body, "" if body is None else code, globals=namespace)
    loops = int(options.get("-n") or timer.autorange()[0])
    runs = [total / loops for total in timer.repeat(int(options.get("-r", _REPEATS)), loops)]
    print(
        f"{_duration(statistics.fmean(runs))} ± {_duration(statistics.pstdev(runs))} per loop "
        f"(mean ± std. dev. of {_counted(len(runs), 'run')}, {_counted(loops, 'loop')} each)"
    )

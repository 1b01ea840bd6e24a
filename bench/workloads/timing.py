"""Every workload takes a number of records and a pattern for the names to run, and prints what `time` does."""

import re
import sys
from collections.abc import Callable
from time import perf_counter

SIZE = int(sys.argv[1])


def is_wanted(name: str) -> bool:
    return bool(re.search(sys.argv[2], name))


def time(name: str, job: Callable[[], float | None]) -> None:
    """Prints the name, the seconds of the better of two runs after a first, and the job's checksum."""
    if not is_wanted(name):
        return
    seconds, checksum = [], 0.0
    for _ in range(3):
        start = perf_counter()
        checksum = job() or 0
        seconds.append(perf_counter() - start)
    print(name, min(seconds[1:]), float(checksum), flush=True)

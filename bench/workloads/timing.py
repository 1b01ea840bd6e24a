"""Every workload takes a number of records and a pattern for the names to run, and prints what `time` does."""

import re
import sys
from collections.abc import Callable
from time import perf_counter

SIZE = int(sys.argv[1])


def is_wanted(name: str) -> bool:
    return bool(re.search(sys.argv[2], name))


def time(name: str, job: Callable[[], float | None], warm_up: Callable[[], object] | None = None) -> None:
    """Prints the name, the seconds and the job's checksum.

    The seconds are those of the better of two runs after a first, or of one run after `warm_up`.
    """
    if not is_wanted(name):
        return
    (warm_up or job)()
    print(flush=True)  # CPU time is counted from the line before.
    seconds, checksum = [], 0.0
    for _ in range(1 if warm_up else 2):
        start = perf_counter()
        checksum = job() or 0
        seconds.append(perf_counter() - start)
    print(name, min(seconds), float(checksum), flush=True)

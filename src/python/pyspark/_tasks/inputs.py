"""Opens the partitions of a task's plan."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, repeat
from typing import Any, NamedTuple

from pyspark._runtime import gateway
from pyspark._runtime.pickling import loads_records, unship
from pyspark._runtime.sources import Site
from pyspark._runtime.wire import Handle
from pyspark._tasks.records import Records
from pyspark._tasks.tap import SAMPLE_LIMIT, RecordId, Tap, sample_size

# Made by `describePlan` in src/python/executor/plan.ts.
Plan = dict[str, Any]


class Step(NamedTuple):
    """How to make a partition of one RDD: `compute(inputs, *args)`."""

    compute: Callable[..., Records]
    args: tuple[Any, ...]
    operation: str
    site: Site | None


# The steps of a pipeline, which were pickled together, by RDD id.
Steps = dict[int, Step]

# The running task's taps.
taps: list[Tap] = []


class Shuffled:
    """What a partition has been sent by a shuffle, in the order of the map partitions."""

    def __init__(self, blocks: list[dict[str, Any]]) -> None:
        self._blocks = blocks
        self.sample_size = sample_size(sum(block["records"] for block in blocks))

    def whole(self, _outlet: str = "yield", _kept: object = None) -> Iterable[Any]:
        return chain.from_iterable(loads_records(block["bytes"])[1] for block in self._blocks)

    def to_list(self) -> list[Any]:
        return list(self.whole())

    def traced(self) -> Iterator[tuple[int, RecordId]]:
        """The position and id of each record whose origin is known."""
        start = 0
        for block in self._blocks:
            for index, origin in enumerate(block["origins"], start):
                yield index, (block["rdd"], block["partition"], origin)
            start += block["records"]

    def id_at(self, index: int) -> RecordId | None:
        for block in self._blocks:
            if index < block["records"]:
                origins = block["origins"]
                return (block["rdd"], block["partition"], origins[index]) if index < len(origins) else None
            index -= block["records"]
        return None


class Inputs:
    """What a step may use to make its partition."""

    def __init__(self, plan: Plan, steps: Steps, tap: Tap) -> None:
        self.tap = tap
        self.partition = tap.partition
        self.split: Any = plan["split"]
        self._plan = plan
        self._steps = steps

    def parent(self) -> Records:
        """The one parent partition, pipelined with this."""
        return open_plan(self._plan["parents"][0], self._steps)

    def parents(self, steps: Iterable[Steps] | None = None) -> Iterator[Records]:
        """Opens each parent partition as it is reached. Without steps for each, their RDDs must be frozen."""
        for parent, brought in zip(self._plan["parents"], steps or repeat({}), strict=False):
            yield open_plan(gateway.call("task.open", parent) if isinstance(parent, Handle) else parent, brought)

    def brought_together(self) -> Records | Shuffled:
        """The shuffle's records, or the parent's if its keys were in place already."""
        return self.parent() if self._plan["blocks"] is None else Shuffled(self._plan["blocks"])


def open_plan(plan: Plan, steps: Steps) -> Records:
    """`steps` are those that the reader brings. They outrank the RDD's own, being a later copy of the closures."""
    # A partition whose sample is known already has a limit of 0, but its readers still need its records' positions.
    tap = Tap(plan["tap"], plan["rdd"], plan["partition"], plan["limit"] or SAMPLE_LIMIT)
    taps.append(tap)
    if "held" in plan:
        count, held = loads_records(plan["held"])
        tap.expect(count)
        return Records(list(map(unship(plan["convert"]), held)) if plan["convert"] else held, tap)
    if tap.rdd not in steps:
        steps = unship(plan["steps"])
    compute, args, tap.operation, tap.site = steps[tap.rdd]
    try:
        return compute(Inputs(plan, steps, tap), *args)
    except Exception as error:
        tap.blame(error)
        raise

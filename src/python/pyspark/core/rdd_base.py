"""What every part of the RDD API builds on: defining children, freezing closures and running jobs."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Generic, NoReturn

from pyspark._runtime import environment, gateway
from pyspark._runtime.pickling import ship
from pyspark._runtime.wire import Handle, Shipped
from pyspark._tasks import actions, shuffle
from pyspark._tasks.inputs import Step, Steps
from pyspark._typing import T, Self
from pyspark.core.call import Call, Work
from pyspark.core.partitioner import Partitioner, checked_count
from pyspark.errors import PySparkRuntimeError

if TYPE_CHECKING:
    from pyspark.core.context import SparkContext
    from pyspark.core.rdd import RDD


class RDDBase(Generic[T]):
    """
    PySpark merges a run of narrow transformations into one function, and pickles it when an action, a shuffle or
    `cache` first needs it. Here each has an RDD of its own, but their steps are pickled together at those same moments.
    """

    def __init__(self, node: Handle, ctx: SparkContext, id: int | None = None, step: Step | None = None) -> None:
        """A library passes only a node whose computation is in `pythonFormat`, and the context."""
        self.ctx = ctx
        self.partitioner: Partitioner | None = None
        self.is_cached = False
        self.is_checkpointed = False
        self._node = node
        self._id: int = gateway.call("rdd.id", node) if id is None else id
        self._step = step
        self._is_frozen = step is None
        # The parent whose steps travel with this one's.
        self._pipelined: RDDBase[Any] | None = None
        # How many records PySpark would pickle together, where that is fixed. `cartesian` depends on it.
        self._batch_size: int | None = None
        self._name: str | None = None
        self._partitions: int | None = None

    @property
    def context(self) -> SparkContext:
        """The SparkContext that made it."""
        return self.ctx

    def id(self) -> int:
        """A number that no other RDD of its context has."""
        return self._id

    def name(self) -> str | None:
        """What `setName` called it."""
        return self._name

    def setName(self, name: str) -> Self:
        """Names it, in the picture too."""
        self._name = name
        gateway.emit("named", target="rdd", id=self._id, name=str(name), by="setName")
        return self

    def getNumPartitions(self) -> int:
        """How many partitions it has. Each is one task."""
        if self._partitions is None:
            self._partitions = int(gateway.call("rdd.countPartitions", self._node))
        return self._partitions

    def toDebugString(self) -> bytes:
        """Its lineage, indented at each shuffle."""
        return gateway.call("rdd.debugString", self._node, environment.current.program).encode()

    def __repr__(self) -> str:
        description = gateway.call("rdd.describe", self._node, environment.current.program)
        return f"{self._name} {description}" if self._name else description

    def __reduce__(self) -> NoReturn:
        raise PySparkRuntimeError(
            "An RDD cannot be used inside a task: transformations and actions run only on the driver (SPARK-5063). "
            "Collect or broadcast what the function needs first, or use a join."
        )

    def _frozen_node(self) -> Handle:
        """Its `RddNode`, able to compute itself. The closures are copied the first time."""
        if not self._is_frozen:
            gateway.call("rdd.freeze", self._node, ship(self._own_steps()))
            self._is_frozen = True
        return self._node

    def _own_steps(self) -> Steps:
        steps: Steps = {}
        rdd = self
        while rdd and rdd._step:
            steps[rdd._id] = rdd._step
            rdd = rdd._pipelined
        return steps

    def _is_pipelinable(self) -> bool:
        return not (self.is_cached or self.is_checkpointed)

    def _reader_steps(self) -> Steps:
        """The steps that a reader of this RDD takes along."""
        return self._own_steps() if self._is_pipelinable() else {}

    def _ship_steps(self) -> Shipped:
        return ship(self._reader_steps())

    def _ship_sink(self, sink: Callable[..., object], *args: object) -> Shipped:
        return ship((self._reader_steps(), sink, args))

    def _call(self, operation: str) -> Call:
        return Call(self.ctx, operation)

    def _narrow(self, call: Call, work: Work, keeps_partitioner: bool = False, **label: Any) -> RDD[Any]:
        child = call.define(("narrow", self._node, bool(keeps_partitioner)), work, **label)
        child._pipelined = self if self._is_pipelinable() else None
        child.partitioner = self.partitioner if keeps_partitioner else None
        return child

    def _by_key(
        self, call: Call, partitioner: Partitioner, work: Work, keeps_partitioner: bool = True, **label: Any
    ) -> RDD[Any]:
        """An RDD made from these pairs once they are where the partitioner puts them. It shuffles unless they are."""
        if self.partitioner == partitioner:
            return self._narrow(call, work, keeps_partitioner, **label)
        count = partitioner.numPartitions
        writer = self._ship_sink(shuffle.write_by_key, count, partitioner.partitionFunc, call.operation, call.site)
        described = partitioner._describe()
        if not keeps_partitioner:
            label["placedBy"] = described[1]
        child = call.define(("shuffle", self._node, count, writer, described, keeps_partitioner), work, **label)
        child.partitioner = partitioner if keeps_partitioner else None
        return child

    def _partitioner(self, count: int | None, function: Callable[[Any], int]) -> Partitioner:
        if count is None:
            is_set = self.ctx._conf.contains("spark.default.parallelism")
            count = self.ctx.defaultParallelism if is_set else self.getNumPartitions()
        elif not hasattr(count, "__index__"):
            raise TypeError(f"numPartitions must be a whole number, not {count!r}.")
        else:
            checked_count(count)
        return Partitioner(count, function)

    def _run(
        self,
        operation: str,
        action: Callable[..., Any],
        *args: Any,
        partitions: Iterable[int] | None = None,
        is_sampling: bool = False,
    ) -> list[Any]:
        """Runs a job, and gives `action(records, *args)` for each partition."""
        return self._submit(operation, self._ship_sink(actions.pickled, action, *args), partitions, is_sampling)

    def _submit(
        self, operation: str, sink: Shipped, partitions: Iterable[int] | None, is_sampling: bool = False
    ) -> list[Any]:
        self.ctx._check_running()
        wanted = None if partitions is None else list(partitions)
        return list(map(pickle.loads, gateway.call("rdd.runJob", self._node, operation, sink, wanted, is_sampling)))

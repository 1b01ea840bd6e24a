"""The RDD class. Its operations are functions of the `rdd_*` modules, which build on its private methods."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Iterable
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, NoReturn

from pyspark._runtime import environment, gateway
from pyspark._runtime.hashing import portable_hash
from pyspark._runtime.phrases import phrase
from pyspark._runtime.pickling import ship
from pyspark._runtime.wire import Handle, Shipped
from pyspark._tasks import actions, shuffle
from pyspark._tasks.inputs import Step, Steps
from pyspark._typing import T, Self
from pyspark.core import (
    rdd_actions,
    rdd_by_key,
    rdd_joins,
    rdd_sampling,
    rdd_sorting,
    rdd_storage,
    rdd_summaries,
    rdd_transformations,
)
from pyspark.core.call import Call, Work
from pyspark.core.partitioner import Partitioner, checked_count
from pyspark.core.unsupported import refuse_methods
from pyspark.errors import PySparkRuntimeError

if TYPE_CHECKING:
    from pyspark.core.context import SparkContext

__all__ = ["RDD", "PipelinedRDD", "portable_hash"]


class RDD(Generic[T]):
    """
    A collection of records in partitions. Transformations describe a new one; actions compute it.

    PySpark merges a run of narrow transformations into one function, and pickles it when an action, a shuffle or
    `cache` first needs it. Here each has an RDD of its own, but their steps are pickled together at those same moments.
    """

    cache = rdd_storage.cache
    persist = rdd_storage.persist
    unpersist = rdd_storage.unpersist
    getStorageLevel = rdd_storage.getStorageLevel
    checkpoint = rdd_storage.checkpoint
    localCheckpoint = rdd_storage.localCheckpoint
    isCheckpointed = rdd_storage.isCheckpointed
    isLocallyCheckpointed = rdd_storage.isLocallyCheckpointed
    getCheckpointFile = rdd_storage.getCheckpointFile
    saveAsTextFile = rdd_storage.saveAsTextFile
    saveAsPickleFile = rdd_storage.saveAsPickleFile

    collect = rdd_actions.collect
    _collect = rdd_actions._collect
    collectAsMap = rdd_actions.collectAsMap
    toLocalIterator = rdd_actions.toLocalIterator
    count = rdd_actions.count
    _count = rdd_actions._count
    take = rdd_actions.take
    first = rdd_actions.first
    isEmpty = rdd_actions.isEmpty
    top = rdd_actions.top
    takeOrdered = rdd_actions.takeOrdered
    _on_all = rdd_actions._on_all
    reduce = rdd_actions.reduce
    _reduce = rdd_actions._reduce
    fold = rdd_actions.fold
    aggregate = rdd_actions.aggregate
    foreach = rdd_actions.foreach
    foreachPartition = rdd_actions.foreachPartition
    countByValue = rdd_actions.countByValue
    countByKey = rdd_actions.countByKey

    sum = rdd_summaries.sum
    max = rdd_summaries.max
    min = rdd_summaries.min
    stats = rdd_summaries.stats
    mean = rdd_summaries.mean
    variance = rdd_summaries.variance
    stdev = rdd_summaries.stdev
    sampleVariance = rdd_summaries.sampleVariance
    sampleStdev = rdd_summaries.sampleStdev
    countApprox = rdd_summaries.countApprox
    sumApprox = rdd_summaries.sumApprox
    meanApprox = rdd_summaries.meanApprox
    countApproxDistinct = rdd_summaries.countApproxDistinct
    histogram = rdd_summaries.histogram

    map = rdd_transformations.map
    flatMap = rdd_transformations.flatMap
    filter = rdd_transformations.filter
    keyBy = rdd_transformations.keyBy
    keys = rdd_transformations.keys
    values = rdd_transformations.values
    mapValues = rdd_transformations.mapValues
    flatMapValues = rdd_transformations.flatMapValues
    mapPartitions = rdd_transformations.mapPartitions
    mapPartitionsWithIndex = rdd_transformations.mapPartitionsWithIndex
    mapPartitionsWithSplit = rdd_transformations.mapPartitionsWithSplit
    glom = rdd_transformations.glom
    pipe = rdd_transformations.pipe
    zipWithIndex = rdd_transformations.zipWithIndex
    zipWithUniqueId = rdd_transformations.zipWithUniqueId
    union = rdd_transformations.union
    __add__ = rdd_transformations.__add__
    cartesian = rdd_transformations.cartesian
    zip = rdd_transformations.zip
    coalesce = rdd_transformations.coalesce
    repartition = rdd_transformations.repartition
    _merge = rdd_transformations._merge

    sample = rdd_sampling.sample
    sampleByKey = rdd_sampling.sampleByKey
    randomSplit = rdd_sampling.randomSplit
    takeSample = rdd_sampling.takeSample

    partitionBy = rdd_by_key.partitionBy
    _gather = rdd_by_key._gather
    reduceByKey = rdd_by_key.reduceByKey
    combineByKey = rdd_by_key.combineByKey
    aggregateByKey = rdd_by_key.aggregateByKey
    foldByKey = rdd_by_key.foldByKey
    groupByKey = rdd_by_key.groupByKey
    groupBy = rdd_by_key.groupBy
    _group = rdd_by_key._group
    _keyed = rdd_by_key._keyed
    distinct = rdd_by_key.distinct
    reduceByKeyLocally = rdd_by_key.reduceByKeyLocally
    lookup = rdd_by_key.lookup
    treeAggregate = rdd_by_key.treeAggregate
    treeReduce = rdd_by_key.treeReduce

    join = rdd_joins.join
    leftOuterJoin = rdd_joins.leftOuterJoin
    rightOuterJoin = rdd_joins.rightOuterJoin
    fullOuterJoin = rdd_joins.fullOuterJoin
    cogroup = rdd_joins.cogroup
    groupWith = rdd_joins.groupWith
    subtractByKey = rdd_joins.subtractByKey
    subtract = rdd_joins.subtract
    intersection = rdd_joins.intersection

    sortByKey = rdd_sorting.sortByKey
    sortBy = rdd_sorting.sortBy
    repartitionAndSortWithinPartitions = rdd_sorting.repartitionAndSortWithinPartitions
    _sort = rdd_sorting._sort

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
        self._pipelined: RDD[Any] | None = None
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

    def toDF(self, schema: Any = None, sampleRatio: float | None = None) -> Any:
        """A DataFrame of these rows."""
        return (
            import_module("pyspark.sql").SparkSession.builder.getOrCreate().createDataFrame(self, schema, sampleRatio)
        )

    def __repr__(self) -> str:
        description = gateway.call("rdd.describe", self._node, environment.current.program)
        return f"{self._name} {description}" if self._name else description

    def __reduce__(self) -> NoReturn:
        raise PySparkRuntimeError(phrase("rddInTask"))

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
            raise TypeError(phrase("partitionsNotWhole", repr(count)))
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


PipelinedRDD = RDD

refuse_methods(
    RDD,
    """barrier cleanShuffleDependencies collectWithJobGroup getResourceProfile saveAsHadoopDataset saveAsHadoopFile
    saveAsNewAPIHadoopDataset saveAsNewAPIHadoopFile saveAsSequenceFile withResources""",
)

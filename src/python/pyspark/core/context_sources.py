"""The methods of SparkContext that make RDDs."""

from __future__ import annotations

import builtins
import itertools
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from pyspark._runtime.pickling import dumps
from pyspark._tasks import narrow, sources
from pyspark._typing import T
from pyspark.core.call import Call, Work, verbatim
from pyspark.core.files import locate
from pyspark.core.rdd import RDD
from pyspark.core.rdd_transformations import define_union
from pyspark.core.partitioner import checked_count

if TYPE_CHECKING:
    from pyspark.core.context import SparkContext

_LARGEST_BATCH = 1024


def _even_cuts(length: int, slices: int) -> Iterable[tuple[int, int]]:
    return itertools.pairwise(at * length // slices for at in builtins.range(slices + 1))


def parallelize(self: SparkContext, c: Iterable[T], numSlices: int | None = None) -> RDD[T]:
    """Makes an RDD of a copy of these records. A list is cut between batches, so its slices can be uneven."""
    return _slices(self, self._call("parallelize"), c, numSlices)


def range(
    self: SparkContext, start: int, end: int | None = None, step: int = 1, numSlices: int | None = None
) -> RDD[int]:
    """The numbers of Python's `range`, in even slices."""
    numbers = builtins.range(0, start, step) if end is None else builtins.range(start, end, step)
    return _slices(self, self._call("range"), numbers, numSlices)


def _slices(self: SparkContext, call: Call, records: Iterable[Any], wanted: int | None) -> RDD[Any]:
    slices = checked_count(self._parallelism if wanted is None else int(wanted))
    if isinstance(records, builtins.range):
        # `len` stops at 2**31 in WebAssembly.
        length = max(0, -((records.start - records.stop) // records.step))
        return call.define(
            ("slices", list(_even_cuts(length, slices))), (sources.read_range, records), traits=["atHand"]
        )
    items = list(records)
    size = max(1, min(len(items) // slices, _LARGEST_BATCH))
    cuts = _even_cuts(-(-len(items) // size), slices)
    rdd = call.define(
        ("slices", [dumps(items[start * size : end * size]) for start, end in cuts]),
        (sources.read_slice,),
        traits=["atHand"],
    )
    rdd._batch_size = size
    return rdd


def emptyRDD(self: SparkContext) -> RDD[Any]:
    """An RDD with no partitions."""
    return self._call("emptyRDD").define(("slices", []), (sources.read_slice,))


def _files(self: SparkContext, operation: str, path: str, splitter: str, least: int | None, work: Work) -> RDD[Any]:
    path = locate(path)
    rdd = self._call(operation).define(
        ("files", path, splitter, least or self.defaultMinPartitions), work, detail=verbatim(path)
    )
    rdd._batch_size = 1
    rdd._name = path
    return rdd


def textFile(self: SparkContext, name: str, minPartitions: int | None = None, use_unicode: bool = True) -> RDD[str]:
    """The lines of a file, a folder or a glob; several may be separated by commas."""
    return _files(self, "textFile", name, "lines", minPartitions, (sources.read_lines, use_unicode))


def wholeTextFiles(
    self: SparkContext, path: str, minPartitions: int | None = None, use_unicode: bool = True
) -> RDD[tuple[str, str]]:
    """A `(path, content)` pair for each file."""
    return _files(self, "wholeTextFiles", path, "groups", minPartitions, (sources.read_whole_files, use_unicode))


def binaryFiles(self: SparkContext, path: str, minPartitions: int | None = None) -> RDD[tuple[str, bytes]]:
    """A `(path, bytes)` pair for each file."""
    return _files(self, "binaryFiles", path, "groups", minPartitions, (sources.read_whole_files, False))


def binaryRecords(self: SparkContext, path: str, recordLength: int) -> RDD[bytes]:
    """The files' bytes, cut into records of one length."""
    return _files(self, "binaryRecords", path, "single", None, (sources.read_fixed_records, recordLength))


def pickleFile(self: SparkContext, name: str, minPartitions: int | None = None) -> RDD[Any]:
    """Reads what `saveAsPickleFile` wrote, a partition for each file."""
    return _files(self, "pickleFile", name, "single", minPartitions, (sources.read_pickles,))


def union(self: SparkContext, rdds: list[RDD[T]]) -> RDD[T]:
    """The partitions of all these RDDs, one after another."""
    union = define_union(self._call("union"), list(rdds), (narrow.concatenate,))
    # PySpark forgets the partitioner here, though not in `RDD.union`.
    union.partitioner = None
    return union

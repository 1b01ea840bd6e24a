import itertools
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, cast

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
    return itertools.pairwise(at * length // slices for at in range(slices + 1))


class Sources:
    """The methods of SparkContext that make RDDs."""

    _parallelism: int

    @property
    def defaultParallelism(self) -> int:
        """How many partitions `parallelize` makes by default: the N of `local[N]`."""
        return self._parallelism

    @property
    def defaultMinPartitions(self) -> int:
        """The least number of partitions that a file is read into by default."""
        return min(self._parallelism, 2)

    def _call(self, operation: str) -> Call:
        return Call(cast("SparkContext", self), operation)

    def parallelize(self, c: Iterable[T], numSlices: int | None = None) -> RDD[T]:
        """Makes an RDD of a copy of these records. A list is cut between batches, so its slices can be uneven."""
        return self._slices(self._call("parallelize"), c, numSlices)

    def range(self, start: int, end: int | None = None, step: int = 1, numSlices: int | None = None) -> RDD[int]:
        """The numbers of Python's `range`, in even slices."""
        numbers = range(0, start, step) if end is None else range(start, end, step)
        return self._slices(self._call("range"), numbers, numSlices)

    def _slices(self, call: Call, records: Iterable[Any], wanted: int | None) -> RDD[Any]:
        slices = checked_count(self._parallelism if wanted is None else int(wanted))
        if isinstance(records, range):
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

    def emptyRDD(self) -> RDD[Any]:
        """An RDD with no partitions."""
        return self._call("emptyRDD").define(("slices", []), (sources.read_slice,))

    def _files(self, operation: str, path: str, splitter: str, least: int | None, work: Work) -> RDD[Any]:
        path = locate(path)
        rdd = self._call(operation).define(
            ("files", path, splitter, least or self.defaultMinPartitions), work, detail=verbatim(path)
        )
        rdd._batch_size = 1
        rdd._name = path
        return rdd

    def textFile(self, name: str, minPartitions: int | None = None, use_unicode: bool = True) -> RDD[str]:
        """The lines of a file, a folder or a glob; several may be separated by commas."""
        return self._files("textFile", name, "lines", minPartitions, (sources.read_lines, use_unicode))

    def wholeTextFiles(
        self, path: str, minPartitions: int | None = None, use_unicode: bool = True
    ) -> RDD[tuple[str, str]]:
        """A `(path, content)` pair for each file."""
        return self._files("wholeTextFiles", path, "groups", minPartitions, (sources.read_whole_files, use_unicode))

    def binaryFiles(self, path: str, minPartitions: int | None = None) -> RDD[tuple[str, bytes]]:
        """A `(path, bytes)` pair for each file."""
        return self._files("binaryFiles", path, "groups", minPartitions, (sources.read_whole_files, False))

    def binaryRecords(self, path: str, recordLength: int) -> RDD[bytes]:
        """The files' bytes, cut into records of one length."""
        return self._files("binaryRecords", path, "single", None, (sources.read_fixed_records, recordLength))

    def pickleFile(self, name: str, minPartitions: int | None = None) -> RDD[Any]:
        """Reads what `saveAsPickleFile` wrote, a partition for each file."""
        return self._files("pickleFile", name, "single", minPartitions, (sources.read_pickles,))

    def union(self, rdds: list[RDD[T]]) -> RDD[T]:
        """The partitions of all these RDDs, one after another."""
        union = define_union(self._call("union"), list(rdds), (narrow.concatenate,))
        # PySpark forgets the partitioner here, though not in `RDD.union`.
        union.partitioner = None
        return union

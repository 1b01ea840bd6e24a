"""The two ends of a shuffle: writers, which deal a partition out into blocks, and the steps that only read or sort."""

import itertools
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from operator import itemgetter
from typing import Any

from pyspark._runtime import gateway
from pyspark._runtime.hashing import portable_hash, portable_hashes
from pyspark._runtime.pickling import dumps
from pyspark._runtime.preview import preview
from pyspark._runtime.sources import Site
from pyspark._tasks.by_key import failed_pair
from pyspark._tasks.inputs import Inputs
from pyspark._tasks.records import Records
from pyspark._tasks.tap import LARGE_SAMPLE, SAMPLE_LIMIT, RecordId
from pyspark.core.partitioner import RangeFunction

# PySpark's `repartition` moves batches of this many records.
DEALT_TOGETHER = 10


def _buckets(
    records: list[Any], targets: list[int], count: int, keys: list[Any], hashes: Sequence[int]
) -> dict[str, Any]:
    """The `Buckets` of src/engine/computation.ts."""
    buckets: list[list[Any]] = [[] for _ in range(count)]
    deque(map(list.append, map(buckets.__getitem__, targets), records), maxlen=0)
    traced = len(records) if len(records) <= SAMPLE_LIMIT else LARGE_SAMPLE
    routes = {
        "partitions": targets[:traced],
        "keys": list(map(preview, keys[:traced])),
        "hashes": list(map(str, hashes[:traced])),
    }
    return {
        "blocks": [dumps(bucket) if bucket else None for bucket in buckets],
        "records": list(map(len, buckets)),
        "routes": routes,
    }


def _as_tuples(records: list[Any]) -> list[tuple[Any, Any]]:
    if set(map(type, records)) <= {tuple} and set(map(len, records)) <= {2}:
        return records
    pairs = []
    for pair in records:
        key, value = pair
        pairs.append((key, value))
    return pairs


def write_by_key(
    records: Records, count: int, function: Callable[[Any], int], operation: str, site: Site | None
) -> dict[str, Any]:
    tap = records.tap
    pairs = records.to_list()
    try:
        pairs = _as_tuples(pairs)
        keys = list(map(itemgetter(0), pairs))
        hashes = portable_hashes(keys) if function is portable_hash else []
        if isinstance(function, RangeFunction):
            targets = function.place_all(keys)
        else:
            targets = [number % count for number in hashes or map(function, keys)]
    except Exception as error:
        tap.operation, tap.site = operation, site
        failed_pair(error, tap)
        tap.blame(error)
        raise
    return _buckets(pairs, targets, count, keys, hashes)


def write_in_turn(records: Records, count: int) -> dict[str, Any]:
    dealt = records.to_list()
    first = gateway.call("task.firstTarget", count)
    return _buckets(dealt, [(first + at // DEALT_TOGETHER) % count for at in range(len(dealt))], count, [], [])


def _in_order(
    inputs: Inputs, records: list[Any], order: Iterable[int], id_at: Callable[[int], RecordId | None]
) -> Records:
    origins = map(id_at, order)
    return Records(records, inputs.tap, lambda _: filter(None, [next(origins)]))


def read(inputs: Inputs) -> Records:
    source = inputs.brought_together()
    return _in_order(inputs, source.to_list(), itertools.count(), source.id_at)


def read_sorted(
    inputs: Inputs, key_function: Callable[[Any], Any] | None, ascending: bool, drops_keys: bool
) -> Records:
    source = inputs.brought_together()
    pairs = source.to_list()
    keys = list(map(itemgetter(0), pairs))
    if key_function:
        keys = list(map(key_function, keys))
    order = sorted(range(len(pairs)), key=keys.__getitem__, reverse=not ascending)
    ordered = map(pairs.__getitem__, order)
    return _in_order(inputs, list(map(itemgetter(1), ordered) if drops_keys else ordered), order, source.id_at)

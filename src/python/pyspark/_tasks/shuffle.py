"""The two ends of a shuffle: writers, which deal a partition out into blocks, and the steps that only read or sort."""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterable
from operator import itemgetter
from typing import Any

from pyspark._runtime import gateway
from pyspark._runtime.hashing import ENGINE_AGREES, portable_hash
from pyspark._runtime.pickling import dumps_plain, dumps_records
from pyspark._runtime.preview import preview
from pyspark._runtime.sources import Site
from pyspark._tasks.by_key import failed_pair
from pyspark._tasks.inputs import Inputs
from pyspark._tasks.records import Records
from pyspark._tasks.tap import RecordId, sample_size
from pyspark.core.partitioner import RangeFunction

# PySpark's `repartition` moves batches of this many records.
DEALT_TOGETHER = 10


def _deal(records: list[Any], targets: Iterable[int], count: int) -> dict[str, Any]:
    """The `Buckets` of src/engine/computation.ts, but for their routes."""
    buckets: list[list[Any]] = [[] for _ in range(count)]
    for target, record in zip(targets, records, strict=False):
        buckets[target].append(record)
    blocks = [dumps_records(bucket) if bucket else None for bucket in buckets]
    return {"blocks": blocks, "records": list(map(len, buckets))}


def _traced(records: list[Any]) -> list[Any]:
    return records[: sample_size(len(records))]


def _keys_of(records: list[Any]) -> list[Any]:
    """Also makes a tuple of any pair that is something else, as PySpark does."""
    keys = []
    for pair in records:
        key, _ = pair
        if type(pair) is not tuple:
            records[len(keys)] = key, _
        keys.append(key)
    return keys


def _write_pairs(pairs: list[Any], count: int, function: Callable[[Any], int]) -> dict[str, Any]:
    is_hashed = function is portable_hash
    pickled = dumps_plain(tuple(pairs)) if is_hashed and ENGINE_AGREES else None
    dealt = pickled and gateway.call("task.deal", pickled, len(pairs), count)
    keys = _keys_of(_traced(pairs) if dealt else pairs)
    numbers = function.place_all(keys) if isinstance(function, RangeFunction) else list(map(function, keys))
    targets = numbers if isinstance(function, RangeFunction) else [number % count for number in numbers]
    routes = {
        "partitions": _traced(targets),
        "keys": list(map(preview, _traced(keys))),
        "hashes": list(map(str, _traced(numbers))) if is_hashed else [],
    }
    return {**(dealt or _deal(pairs, targets, count)), "routes": routes}


def write_by_key(
    records: Records, count: int, function: Callable[[Any], int], operation: str, site: Site | None
) -> dict[str, Any]:
    tap = records.tap
    pairs = records.to_list()
    try:
        return _write_pairs(pairs, count, function)
    except Exception as error:
        tap.operation, tap.site = operation, site
        failed_pair(error, tap)
        tap.blame(error)
        raise


def write_in_turn(records: Records, count: int) -> dict[str, Any]:
    dealt = records.to_list()
    first = gateway.call("task.firstTarget", count)
    targets = [(first + at // DEALT_TOGETHER) % count for at in range(len(dealt))]
    return {**_deal(dealt, targets, count), "routes": {"partitions": _traced(targets), "keys": [], "hashes": []}}


def read(inputs: Inputs) -> Records:
    source = inputs.brought_together()
    origins = map(source.id_at, itertools.count())
    return Records(source.to_list(), inputs.tap, lambda _: filter(None, [next(origins)]))


def read_sorted(
    inputs: Inputs, key_function: Callable[[Any], Any] | None, ascending: bool, drops_keys: bool
) -> Records:
    source = inputs.brought_together()
    pairs = source.to_list()
    # By a pair's identity. One that is there twice keeps its order, because the sort is stable.
    origins: defaultdict[int, list[RecordId]] = defaultdict(list)
    for index, origin in source.traced():
        origins[id(pairs[index])].append(origin)
    pairs.sort(key=(lambda pair: key_function(pair[0])) if key_function else itemgetter(0), reverse=not ascending)
    known = (origins.get(id(pair)) for pair in pairs)
    ordered = [pair[1] for pair in pairs] if drops_keys else pairs
    return Records(ordered, inputs.tap, lambda _: [found.pop(0)] if (found := next(known)) else [])

"""The order in which Spark goes through a dict from Python, which becomes a Java map and at times then a Scala one."""

import struct
from collections.abc import Collection, Iterable
from typing import Any

from pyspark.sql import _engine

_WORD = 0xFFFFFFFF


def _java_hash(key: object) -> int:
    """Keys of other kinds all get 0, and so keep their order."""
    if isinstance(key, bool):
        return 1231 if key else 1237
    if isinstance(key, float):
        (bits,) = struct.unpack("<Q", struct.pack("<d", key))
        return (bits ^ bits >> 32) & _WORD
    if isinstance(key, int):
        return (key if -(2**31) <= key < 2**31 else key ^ key >> 32) & _WORD
    code = 0
    for (unit,) in struct.iter_unpack("<H", key.encode("utf-16-le") if isinstance(key, str) else b""):
        code = (31 * code + unit) & _WORD
    return code


def _in_buckets(keys: Iterable[Any], least: int) -> list[Any]:
    """A Java HashMap has a power of two of buckets, and keeps the keys of each in the order they came."""
    mask = (1 << (least - 1).bit_length()) - 1

    def bucket(key: object) -> int:
        code = _java_hash(key)
        return (code ^ code >> 16) & mask

    return sorted(keys, key=bucket)


def in_java_order(keys: Collection[Any]) -> list[Any]:
    """The order of a HashMap that was given these keys one by one."""
    return _in_buckets(keys, max(16, -(-4 * len(keys) // 3)))


def in_unpickled_order(keys: Collection[Any]) -> list[Any]:
    """Java reads a dict backwards into one map, and then copies that into another that is just large enough."""
    return _in_buckets(in_java_order(list(keys)[::-1]), 4 * len(keys) // 3 + 1)


def in_map_order(keys: Iterable[str]) -> list[str]:
    return _engine.call("inSetOrder", in_java_order(list(keys)))

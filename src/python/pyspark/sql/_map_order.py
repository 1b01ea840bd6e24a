"""The order in which Spark goes through a dict from Python, which becomes a Java map and then a Scala one."""

import struct
from collections.abc import Iterable

_WORD = 0xFFFFFFFF
# A Scala map of up to this many keys keeps the order of the Java map that it was made from.
_SMALL_MAP = 4


def _java_hash(text: str) -> int:
    code = 0
    for (unit,) in struct.iter_unpack("<H", text.encode("utf-16-le")):
        code = (31 * code + unit) & _WORD
    return code


def _java_bucket(text: str) -> int:
    code = _java_hash(text)
    return (code ^ code >> 16) & 15


def _scala_hash(text: str) -> int:
    code = _java_hash(text)
    code = (code + ~(code << 9)) & _WORD
    code ^= code >> 14
    code = (code + (code << 4)) & _WORD
    return code ^ code >> 10


def _in_trie_order(keys: list[str], shift: int) -> list[str]:
    """Each level of Scala's trie takes five bits of the hash, and lists its single keys before its branches."""
    if len(keys) == 1 or shift > 30:
        return keys
    branches: dict[int, list[str]] = {}
    for key in keys:
        branches.setdefault(_scala_hash(key) >> shift & 31, []).append(key)
    places = sorted(branches, key=lambda bits: (len(branches[bits]) > 1, bits))
    return [key for bits in places for key in _in_trie_order(branches[bits], shift + 5)]


def in_map_order(keys: Iterable[str]) -> list[str]:
    ordered = sorted(keys, key=_java_bucket)
    return ordered if len(ordered) <= _SMALL_MAP else _in_trie_order(ordered, 0)

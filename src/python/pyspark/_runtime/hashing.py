"""Hashes as 64-bit CPython computes them with PYTHONHASHSEED=0. Pyodide's own have only 32 bits."""

import _imp
import builtins
import dataclasses
import datetime
import enum
import math
import numbers
import sys
from collections.abc import Sequence
from decimal import Decimal
from types import FunctionType, WrapperDescriptorType
from typing import Any

_MODULUS = 2**61 - 1
_MASK_63 = 2**63 - 1
_MASK_64 = 2**64 - 1
_INFINITY = 314159
_NONE = 0xFCA86420
_XX_1, _XX_2, _XX_5 = 11400714785074694791, 14029467366897019727, 2870177450012600261

# SipHash-1-3 with a zero key, which is also what CPython uses for strings.
_siphash = _imp.source_hash

# Whether src/python/executor/pickled-key.ts hashes as this interpreter does. Python 3.10 and other seeds differ.
ENGINE_AGREES = sys.hash_info.width < 64 or (
    sys.hash_info.algorithm == "siphash13" and not sys.flags.hash_randomization
)


def portable_hash(x: object) -> int:
    """The hash by which PySpark places a key: the same on every executor."""
    if x is None:
        return 0
    if not isinstance(x, tuple):
        return hash(x)
    mixed = 0x345678
    for item in x:
        mixed = (mixed ^ portable_hash(item)) * 1000003 & _MASK_63
    return mixed ^ len(x)


def _wide_hash(value: Any, /) -> int:
    """Return the hash value for the given object."""
    result = _hash(value)
    return -2 if result == -1 else result


hash = builtins.hash if sys.hash_info.width == 64 else _wide_hash


def _hash(value: Any) -> int:
    method = type(value).__hash__
    # numpy's text and bytes have methods of their own, which give what Python's do.
    is_built_in = isinstance(method, WrapperDescriptorType)
    if is_built_in and issubclass(type(value), bytes):
        return _hash_bytes(value)
    if is_built_in and issubclass(type(value), str):
        widest = max(value, default="")
        encoding = "latin-1" if widest <= "\xff" else "utf-16-le" if widest <= "\uffff" else "utf-32-le"
        return _hash_bytes(value.encode(encoding, "surrogatepass"))
    if method is int.__hash__:
        return _hash_ratio(value, 1)
    if method is tuple.__hash__:
        return _hash_tuple(value)
    if method is None:
        return builtins.hash(value)
    if isinstance(value, (numbers.Real, Decimal)):
        return _hash_number(value)
    if value is None:
        return _NONE
    if method is frozenset.__hash__:
        return _hash_frozenset(value)
    if is_built_in and issubclass(type(value), datetime.date) and not getattr(value, "tzinfo", None):
        base: Any = datetime.datetime if isinstance(value, datetime.datetime) else datetime.date
        return _hash_bytes(base.__reduce__(value)[1][0])
    if isinstance(value, enum.Enum):
        return hash(value.name)
    if not isinstance(method, FunctionType):
        return builtins.hash(value)
    if dataclasses.is_dataclass(value) and method.__code__.co_filename == "<string>":
        hashed = [field for field in dataclasses.fields(value) if (field.compare if field.hash is None else field.hash)]
        return _hash_tuple([getattr(value, field.name) for field in hashed])
    own = method(value)
    return own if -_MASK_63 - 1 <= own <= _MASK_63 else _hash_ratio(own, 1)


def _signed(bits: int) -> int:
    return bits - 2**64 if bits > _MASK_63 else bits


def _hash_bytes(content: bytes) -> int:
    return int.from_bytes(_siphash(0, content), "little", signed=True) if content else 0


def _hash_ratio(numerator: int, denominator: int) -> int:
    size = abs(numerator) * pow(denominator, -1, _MODULUS) % _MODULUS
    return -size if numerator < 0 else size


def _hash_number(value: Any) -> int:
    if isinstance(value, numbers.Integral):
        return _hash_ratio(int(value), 1)
    if value != value:
        return 0
    if value in (math.inf, -math.inf):
        return _INFINITY if value > 0 else -_INFINITY
    return _hash_ratio(*value.as_integer_ratio())


def _hash_tuple(items: Sequence[object]) -> int:
    """xxHash."""
    state = _XX_5
    for item in items:
        state = (state + hash(item) * _XX_2) & _MASK_64
        state = (state << 31 | state >> 33) * _XX_1 & _MASK_64
    return _signed((state + (len(items) ^ _XX_5 ^ 3527539)) & _MASK_64)


def _hash_frozenset(items: frozenset[object]) -> int:
    state = 0
    for bits in map(hash, items):
        state ^= (bits ^ 89869747 ^ bits << 16) * 3644798167 & _MASK_64
    state ^= (len(items) + 1) * 1927868237 & _MASK_64
    state ^= state >> 11 ^ state >> 25
    return _signed((state * 69069 + 907133923) & _MASK_64)

"""Values as they cross to TypeScript and back. src/python/wire is the other side."""

from __future__ import annotations

import array
import io
import itertools
import pickle
from collections.abc import Callable
from types import BuiltinFunctionType, FunctionType
from typing import Any

from pyspark._runtime.phrases import phrase

# The handles that have been let go of since the last message.
released: list[int] = []
callbacks: dict[int, Callable[..., object]] = {}
_callback_ids = itertools.count()


class Handle:
    """Stands for an object in TypeScript, which is kept for as long as this is."""

    __slots__ = ("id",)

    def __init__(self, id: int) -> None:
        self.id = id

    def __del__(self) -> None:
        released.append(self.id)

    def __deepcopy__(self, memo: object) -> Handle:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        raise pickle.PicklingError(phrase("driverOnly"))


class Callback:
    """Arrives in TypeScript as an asynchronous function that calls this one."""

    def __init__(self, function: Callable[..., object]) -> None:
        self.function = function


class Shipped:
    """A value pickled for tasks, and the broadcasts that it uses. `pickling.ship` makes one."""

    def __init__(self, pickled: bytes, broadcasts: list[int]) -> None:
        self.pickled = pickled
        self.broadcasts = broadcasts


def plain(value: object) -> object:
    """Names, in a pickle, a value that stands for one of a subclass."""
    return value


def float64(content: bytes) -> array.array[float]:
    """Names, in a pickle, what arrives as a Float64Array."""
    return array.array("d", content)


_PLAIN_TYPES: dict[type, Callable[[Any], object]] = {
    tuple: list,
    list: list,
    dict: dict,
    str: str.__str__,
    int: int,
    float: float,
}


class _WirePickler(pickle.Pickler):
    def reducer_override(self, obj: Any) -> Any:
        kind = type(obj)
        if kind is Handle:
            return Handle, (obj.id,)
        if kind is Shipped:
            return Shipped, (obj.pickled, obj.broadcasts)
        if kind is Callback:
            callbacks[id := next(_callback_ids)] = obj.function
            return Callback, (id,)
        if isinstance(obj, (type, FunctionType, BuiltinFunctionType)):
            return NotImplemented
        if kind is array.array and obj.typecode == "d":
            return float64, (obj.tobytes(),)
        if hasattr(obj, "tolist"):
            return plain, (obj.tolist(),)
        for base, convert in _PLAIN_TYPES.items():
            if isinstance(obj, base):
                return plain, (convert(obj),)
        reduced = obj.__reduce__()
        if len(reduced) > 2:
            raise TypeError(f"A {kind.__name__} is not plain data, so it cannot leave Python.")
        return reduced


def encode(value: object) -> bytes:
    buffer = io.BytesIO()
    pickler = _WirePickler(buffer, 5)
    # No shared references, which the reader does not follow.
    pickler.fast = True
    pickler.dump(value)
    return buffer.getvalue()

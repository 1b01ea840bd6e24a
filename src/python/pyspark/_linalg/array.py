"""Stands in for the numpy arrays that PySpark hands out, unless the program has imported numpy."""

from __future__ import annotations

import math
import operator
import sys
import textwrap
from collections.abc import Callable, Iterable
from typing import Any

_WIDTH = 75
_LONGEST_SHOWN = 1000


def as_array(values: Iterable[Any]) -> Any:
    numpy = sys.modules.get("numpy")
    return numpy.array(list(values)) if numpy else Array(Array(v) if type(v) is list else v for v in values)


def _elementwise(op: Callable[[Any, Any], Any]) -> Callable[[Array, Any], Array]:
    def apply(self: Array, other: Any) -> Array:
        if not hasattr(other, "__len__"):
            return Array(op(value, other) for value in self)
        if len(other) != len(self):
            raise ValueError(f"Sizes {len(self)} and {len(other)} do not match.")
        return Array(map(op, self, other))

    return apply


def _formatter(values: list[Any]) -> Callable[[Any], str]:
    """Gives every number one width, with the points lined up, as numpy does."""
    if all(type(value) is int for value in values):
        width = max(len(str(value)) for value in values)
        return lambda value: str(value).rjust(width)
    finite = list(filter(math.isfinite, values)) or [10]
    sizes = [abs(value) for value in finite if value] or [1]
    is_scientific = max(sizes) >= 1e8 or min(sizes) < 1e-4 or max(sizes) / min(sizes) > 1e3

    def split(value: float) -> tuple[str, str, str]:
        digits, mark, exponent = format(value, ".8e" if is_scientific else ".8f").partition("e")
        whole, point, fraction = digits.partition(".")
        return whole + point, fraction.rstrip("0"), mark + exponent

    left, right = (max(len(split(value)[part]) for value in finite) for part in (0, 1))

    def show(value: float) -> str:
        if not math.isfinite(value):
            return str(value).rjust(left + right)
        whole, fraction, exponent = split(value)
        return whole.rjust(left) + fraction.ljust(right, "0" if exponent else " ") + exponent

    return show


class Array(list[Any]):
    """A list of numbers, or of such lists, with numpy's printing and its commonest methods."""

    __add__ = __radd__ = __iadd__ = _elementwise(operator.add)  # type: ignore[assignment]
    __mul__ = __rmul__ = __imul__ = _elementwise(operator.mul)  # type: ignore[assignment]
    __sub__ = _elementwise(operator.sub)
    __rsub__ = _elementwise(lambda a, b: b - a)
    __truediv__ = _elementwise(operator.truediv)
    __rtruediv__ = _elementwise(lambda a, b: b / a)
    __pow__ = _elementwise(operator.pow)

    def __neg__(self) -> Array:
        return Array(map(operator.neg, self))

    def __abs__(self) -> Array:
        return Array(map(abs, self))

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, tuple):
            rows, column = self[key[0]], key[1]
            return Array(row[column] for row in rows) if isinstance(key[0], slice) else rows[column]
        if isinstance(key, list):
            return Array(self[at] for at in key)
        return Array(super().__getitem__(key)) if isinstance(key, slice) else super().__getitem__(key)

    @property
    def shape(self) -> tuple[int, ...]:
        return (len(self), len(self[0])) if self._is_nested() else (len(self),)

    @property
    def size(self) -> int:
        return len(self.flatten())

    @property
    def T(self) -> Array:
        return Array(map(Array, zip(*self, strict=True))) if self._is_nested() else self

    def tolist(self) -> list[Any]:
        return [list(row) for row in self] if self._is_nested() else list(self)

    def flatten(self) -> Array:
        return Array(value for row in self for value in row) if self._is_nested() else self

    def dot(self, other: Any) -> float:
        return sum(self * other)

    def sum(self) -> float:
        return sum(self.flatten())

    def mean(self) -> float:
        return self.sum() / self.size

    def min(self) -> float:
        return min(self.flatten())

    def max(self) -> float:
        return max(self.flatten())

    def argmin(self) -> int:
        return self.flatten().index(self.min())

    def argmax(self) -> int:
        return self.flatten().index(self.max())

    def argsort(self) -> Array:
        return Array(sorted(range(len(self)), key=self.__getitem__))

    def round(self, decimals: int = 0) -> Array:
        return Array(v.round(decimals) if isinstance(v, Array) else round(v, decimals) for v in self)

    def __str__(self) -> str:
        return self._show("", "")

    def __repr__(self) -> str:
        return self._show("array(", ",") + ")"

    def _is_nested(self) -> bool:
        return bool(self) and isinstance(self[0], list)

    def _show(self, prefix: str, comma: str) -> str:
        if not self:
            return prefix + "[]"
        is_long = self.size > _LONGEST_SHOWN

        def ends(items: list[Any]) -> list[Any]:
            return [*items[:3], ..., *items[-3:]] if is_long and len(items) > 6 else items

        rows = [row if row is ... else ends(row) for row in ends(self if self._is_nested() else [self])]
        show = _formatter([value for row in rows if row is not ... for value in row if value is not ...])
        margin = " " * (len(prefix) + self._is_nested())

        def line(row: list[Any]) -> str:
            # Padding is held as NULs, so that lines break only between numbers.
            cells = f"{comma} ".join("..." if value is ... else show(value).replace(" ", "\0") for value in row)
            lines = textwrap.wrap(cells, _WIDTH - len(margin) - 2, break_on_hyphens=False)
            return "[" + f"\n{margin} ".join([*(each.rstrip("\0") for each in lines[:-1]), lines[-1]]) + "]"

        body = f"{comma}\n{margin}".join("..." if row is ... else line(row) for row in rows).replace("\0", " ")
        return f"{prefix}[{body}]" if self._is_nested() else prefix + body

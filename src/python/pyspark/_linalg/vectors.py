from __future__ import annotations

import array
import ast
import bisect
import contextlib
import importlib
import itertools
import math
import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, ClassVar

from pyspark._linalg.array import as_array, doubles
from pyspark._typing import Self


def brief(value: float) -> str:
    """At most four decimals."""
    text = str(round(value, 4))
    return text[: text.index(".") + 5] if "." in text else text


def _check_sizes(a: Any, b: Any) -> None:
    if len(a) != len(b):
        raise AssertionError(f"dimension mismatch: one vector has size {len(a)} and the other {len(b)}")


def column_type(name: str) -> Any:
    """A module's `__getattr__` for the classes that need `pyspark.sql`, which is then loaded only if they are used."""
    if name not in ("VectorUDT", "MatrixUDT"):
        raise AttributeError(f"pyspark's linalg has no attribute '{name}'")
    return getattr(importlib.import_module("pyspark._linalg.column_types"), name)


class _ColumnType:
    """Gives `__UDT__`."""

    def __get__(self, instance: object, owner: type) -> object:
        return column_type("VectorUDT" if issubclass(owner, Vector) else "MatrixUDT")()


COLUMN_TYPE = _ColumnType()


class Vector:
    __slots__ = ("_stored",)
    __UDT__ = COLUMN_TYPE
    _stored: array.array[float]

    @property
    def _values(self) -> list[float]:
        return self._stored.tolist()

    @property
    def size(self) -> int:
        return len(self)

    @property
    def values(self) -> Any:
        """The entries that are stored."""
        return as_array(self._stored)

    def __len__(self) -> int:
        raise NotImplementedError

    def _entries(self) -> Iterable[tuple[int, float]]:
        raise NotImplementedError

    def _dense(self) -> Sequence[float]:
        raise NotImplementedError

    def __iter__(self) -> Iterator[float]:
        return iter(self._dense())

    def toArray(self) -> Any:
        """All its entries."""
        return as_array(self._dense())

    def numNonzeros(self) -> int:
        return len(self._stored) - self._stored.count(0)

    def norm(self, p: float) -> float:
        if p == math.inf:
            return max(map(abs, self._values), default=0.0)
        return math.hypot(*self._values) if p == 2 else sum(abs(value) ** p for value in self._values) ** (1 / p)

    def dot(self, other: Any) -> Any:
        _check_sizes(self, other)
        if hasattr(type(other), "ndim"):
            return self.toArray() @ other
        if isinstance(other, SparseVector) and not isinstance(self, SparseVector):
            return other.dot(self)
        if isinstance(self, DenseVector):
            return sum(map(operator.mul, self._stored, other), 0.0)
        return float(sum(value * other[index] for index, value in self._entries()))

    def squared_distance(self, other: Any) -> float:
        _check_sizes(self, other)
        gaps = list(map(operator.sub, self, other))
        return sum(map(operator.mul, gaps, gaps), 0.0)

    def _key(self) -> tuple[Any, ...]:
        return len(self), *(entry for entry in self._entries() if entry[1] != 0)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Vector) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())


def _elementwise(op: Callable[[Any, Any], Any], is_reflected: bool = False) -> Callable[[Any, Any], Any]:
    """Numbers and vectors need no numpy, which is left all else: its broadcasting, and dividing by zero."""

    def apply(self: DenseVector, other: Any) -> DenseVector:
        if isinstance(other, (int, float)) or (isinstance(other, (Vector, list)) and len(other) == len(self)):
            others = itertools.repeat(other) if isinstance(other, (int, float)) else other
            with contextlib.suppress(ZeroDivisionError):
                return type(self)(map(op, others, self) if is_reflected else map(op, self, others))
        return type(self)(op(other, self.toArray()) if is_reflected else op(self.toArray(), other))

    return apply


class DenseVector(Vector):
    """A vector that stores every entry."""

    __slots__ = ()

    def __init__(self, ar: Iterable[Any]) -> None:
        self._stored = doubles(ar)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._values,)

    def __len__(self) -> int:
        return len(self._stored)

    def __getitem__(self, item: Any) -> Any:
        return self._stored[item] if isinstance(item, int) else self.toArray()[item]

    def __getattr__(self, name: str) -> Any:
        """As in PySpark, it has the methods of its array."""
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self.toArray(), name)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return self.toArray().astype(dtype or "float64", copy=bool(copy))

    @property
    def array(self) -> Any:
        return self.toArray()

    def _entries(self) -> Iterable[tuple[int, float]]:
        return enumerate(self._values)

    def _dense(self) -> Sequence[float]:
        return self._stored

    def __str__(self) -> str:
        return f"[{','.join(map(str, self._values))}]"

    def __repr__(self) -> str:
        return f"DenseVector([{', '.join(map(brief, self._values))}])"

    def __neg__(self) -> Self:
        return type(self)(-value for value in self._values)

    __add__ = __radd__ = _elementwise(operator.add)
    __mul__ = __rmul__ = _elementwise(operator.mul)
    __sub__, __rsub__ = _elementwise(operator.sub), _elementwise(operator.sub, True)
    __truediv__, __rtruediv__ = _elementwise(operator.truediv), _elementwise(operator.truediv, True)
    __mod__, __rmod__ = _elementwise(operator.mod), _elementwise(operator.mod, True)


class SparseVector(Vector):
    """A vector that stores only some entries: give it a dict, a list of pairs, or indices and values."""

    __slots__ = ("_indices", "_size")

    def __init__(self, size: int, *args: Any) -> None:
        if len(args) == 1:
            pairs = sorted(args[0].items() if isinstance(args[0], dict) else args[0])
            args = [index for index, _ in pairs], [value for _, value in pairs]
        self._size = int(size)
        self._indices = indices = list(map(int, args[0]))
        self._stored = doubles(args[1])
        if len(indices) != len(self._stored):
            raise AssertionError("index and value arrays not same length")
        if not all(itertools.starmap(operator.lt, itertools.pairwise(indices))):
            raise TypeError(f"Indices {indices} are not strictly increasing")
        if indices and not (indices[0] >= 0 and indices[-1] < size):
            raise AssertionError(f"Indices {indices} must be from 0 to less than the size of the vector, {size}")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._size, self._indices, self._values)

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, index: int) -> float:
        index = range(self._size)[operator.index(index)]
        at = bisect.bisect_left(self._indices, index)
        return self._stored[at] if at < len(self._indices) and self._indices[at] == index else 0.0

    @property
    def indices(self) -> Any:
        return as_array(self._indices, "int32")

    def _entries(self) -> Iterable[tuple[int, float]]:
        return zip(self._indices, self._values, strict=True)

    def _dense(self) -> list[float]:
        dense = [0.0] * self._size
        for index, value in self._entries():
            dense[index] = value
        return dense

    def __str__(self) -> str:
        return f"({self._size},[{','.join(map(str, self._indices))}],[{','.join(map(str, self._values))}])"

    def __repr__(self) -> str:
        return f"SparseVector({self._size}, {{{', '.join(f'{i}: {brief(v)}' for i, v in self._entries())}}})"


class Vectors:
    """Makes vectors."""

    _dense: ClassVar[type[DenseVector]] = DenseVector
    _sparse: ClassVar[type[SparseVector]] = SparseVector

    @classmethod
    def dense(cls, *elements: Any) -> DenseVector:
        return cls._dense(elements[0] if len(elements) == 1 and hasattr(elements[0], "__iter__") else elements)

    @classmethod
    def sparse(cls, size: int, *args: Any) -> SparseVector:
        return cls._sparse(size, *args)

    @classmethod
    def zeros(cls, size: int) -> DenseVector:
        return cls._dense([0.0] * size)

    @classmethod
    def parse(cls, s: str) -> Vector:
        """Reads what `str` prints."""
        parsed = ast.literal_eval(s.strip())
        return cls._sparse(*parsed) if isinstance(parsed, tuple) else cls._dense(parsed)

    @classmethod
    def _convert(cls, vector: Any) -> Any:
        """The same numbers in this package's class."""
        if isinstance(vector, SparseVector):
            return vector if type(vector) is cls._sparse else cls._sparse(*vector.__reduce__()[1])
        if not hasattr(vector, "__len__") or isinstance(vector, str):
            raise TypeError(f"Cannot convert type {type(vector)} into Vector")
        return vector if type(vector) is cls._dense else cls._dense(vector)

    @staticmethod
    def norm(vector: Any, p: float) -> float:
        return Vectors._convert(vector).norm(p)

    @staticmethod
    def squared_distance(v1: Any, v2: Any) -> float:
        return Vectors._convert(v1).squared_distance(v2)

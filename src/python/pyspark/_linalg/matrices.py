from __future__ import annotations

import bisect
from collections.abc import Iterable
from typing import Any

from pyspark._linalg.array import as_array
from pyspark._linalg.vectors import COLUMN_TYPE, brief


class Matrix:
    __UDT__ = COLUMN_TYPE

    def __init__(self, numRows: int, numCols: int, values: Iterable[Any], isTransposed: bool) -> None:
        self.numRows = numRows
        self.numCols = numCols
        self.isTransposed = isTransposed
        self._values = list(map(float, values))

    @property
    def values(self) -> Any:
        return as_array(self._values)

    def _entry(self, major: int, minor: int) -> float:
        """Unless it is transposed, `major` is the column."""
        raise NotImplementedError

    def __getitem__(self, indices: tuple[int, int]) -> float:
        row, column = indices
        if not (0 <= row < self.numRows and 0 <= column < self.numCols):
            raise IndexError(f"Index ({row}, {column}) is outside a {self.numRows} by {self.numCols} matrix")
        return self._entry(row, column) if self.isTransposed else self._entry(column, row)

    def _rows(self) -> list[list[float]]:
        return [[self[row, column] for column in range(self.numCols)] for row in range(self.numRows)]

    def _by_column(self) -> list[float]:
        return [self[row, column] for column in range(self.numCols) for row in range(self.numRows)]

    def toArray(self) -> Any:
        """Its rows."""
        return as_array(self._rows())

    def toDense(self) -> DenseMatrix:
        return DenseMatrix(self.numRows, self.numCols, self._by_column())

    def asML(self) -> Matrix:
        return self

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Matrix) and self._rows() == other._rows()


def _listed(values: list[Any], show: Any = brief) -> str:
    shown = list(map(show, values if len(values) < 17 else [*values[:8], *values[-8:]]))
    return f"[{', '.join(shown if len(values) < 17 else [*shown[:8], '...', *shown[8:]])}]"


class DenseMatrix(Matrix):
    """A matrix whose values run down the first column, and then the next."""

    def __init__(self, numRows: int, numCols: int, values: Iterable[Any], isTransposed: bool = False) -> None:
        super().__init__(numRows, numCols, values, isTransposed)
        if len(self._values) != numRows * numCols:
            raise AssertionError(f"A {numRows} by {numCols} matrix cannot be made from {len(self._values)} values")

    def _entry(self, major: int, minor: int) -> float:
        return self._values[major * (self.numCols if self.isTransposed else self.numRows) + minor]

    def toSparse(self) -> SparseMatrix:
        columns = [[row for row in range(self.numRows) if self[row, column]] for column in range(self.numCols)]
        starts = [sum(map(len, columns[:end])) for end in range(self.numCols + 1)]
        rows = [row for column in columns for row in column]
        return SparseMatrix(self.numRows, self.numCols, starts, rows, filter(None, self._by_column()))

    def __str__(self) -> str:
        return "DenseMatrix" + repr(self.toArray()).removeprefix("array").replace("\n", "\n      ")

    def __repr__(self) -> str:
        return f"DenseMatrix({self.numRows}, {self.numCols}, {_listed(self._values)}, {self.isTransposed})"


class SparseMatrix(Matrix):
    """A matrix in compressed sparse column form."""

    def __init__(
        self,
        numRows: int,
        numCols: int,
        colPtrs: Iterable[int],
        rowIndices: Iterable[int],
        values: Iterable[Any],
        isTransposed: bool = False,
    ) -> None:
        super().__init__(numRows, numCols, values, isTransposed)
        self._starts = list(map(int, colPtrs))
        self._indices = list(map(int, rowIndices))

    @property
    def colPtrs(self) -> Any:
        return as_array(self._starts, "int32")

    @property
    def rowIndices(self) -> Any:
        return as_array(self._indices, "int32")

    def _entry(self, major: int, minor: int) -> float:
        stored = range(self._starts[major], self._starts[major + 1])
        return next((self._values[at] for at in stored if self._indices[at] == minor), 0.0)

    def __str__(self) -> str:
        """Its first 16 entries."""
        lines = [f"{self.numRows} X {self.numCols} {'CSR' if self.isTransposed else 'CSC'}Matrix"]
        for at, (minor, value) in enumerate(zip(self._indices[:16], self._values, strict=False)):
            major = bisect.bisect(self._starts, at) - 1
            row, column = (major, minor) if self.isTransposed else (minor, major)
            lines.append(f"({row},{column}) {brief(value)}")
        return "\n".join(lines + [".."] * 2 * (len(self._values) > 16))

    def __repr__(self) -> str:
        lists = f"{_listed(self._starts, str)}, {_listed(self._indices, str)}, {_listed(self._values)}"
        return f"SparseMatrix({self.numRows}, {self.numCols}, {lists}, {self.isTransposed})"


class Matrices:
    """Makes matrices."""

    dense = DenseMatrix
    sparse = SparseMatrix

    @staticmethod
    def fromML(mat: Matrix) -> Matrix:
        return mat

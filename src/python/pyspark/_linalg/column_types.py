"""Vectors and matrices as column types. src/ml/pipeline/vector-types.ts is the other side."""

from typing import Any

from pyspark._linalg.matrices import DenseMatrix, Matrix
from pyspark._linalg.vectors import DenseVector, SparseVector, Vector
from pyspark._runtime import gateway
from pyspark.sql import types as t

_SPARSE, _DENSE = 0, 1
_INTEGERS, _DOUBLES = t.ArrayType(t.IntegerType(), False), t.ArrayType(t.DoubleType(), False)


def _struct(**fields: t.DataType) -> t.StructType:
    return t.StructType([t.StructField(name, kind) for name, kind in fields.items()])


class _LibraryType(t.UserDefinedType):
    def _to_engine(self) -> dict[str, Any]:
        """The engine knows the type only once the library is loaded."""
        gateway.call("ml.load")
        return super()._to_engine()


class VectorUDT(_LibraryType):
    @classmethod
    def sqlType(cls) -> t.DataType:
        return _struct(type=t.ByteType(), size=t.IntegerType(), indices=_INTEGERS, values=_DOUBLES)

    def simpleString(self) -> str:
        return "vector"

    def serialize(self, obj: Vector) -> tuple[Any, ...]:
        if isinstance(obj, SparseVector):
            return _SPARSE, obj._size, obj._indices, obj._values
        if isinstance(obj, DenseVector):
            return _DENSE, None, None, obj._values
        raise TypeError(f"A column of vectors cannot hold {obj!r}. Make a vector with Vectors.dense.")

    def deserialize(self, datum: Any) -> Vector:
        kind, size, indices, values = datum
        return SparseVector(size, indices, values) if kind == _SPARSE else DenseVector(values)


class MatrixUDT(_LibraryType):
    @classmethod
    def sqlType(cls) -> t.DataType:
        shape = {"numRows": t.IntegerType(), "numCols": t.IntegerType(), "colPtrs": _INTEGERS, "rowIndices": _INTEGERS}
        return _struct(type=t.ByteType(), **shape, values=_DOUBLES, isTransposed=t.BooleanType())

    def simpleString(self) -> str:
        return "matrix"

    def serialize(self, obj: Matrix) -> tuple[Any, ...]:
        return _DENSE, obj.numRows, obj.numCols, None, None, obj._by_column(), False

    def deserialize(self, datum: Any) -> Matrix:
        return DenseMatrix(datum[1], datum[2], datum[5])


BY_NAME = {"vector": VectorUDT, "matrix": MatrixUDT}

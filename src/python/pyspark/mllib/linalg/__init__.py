"""The RDD API's vectors. They differ from those of `pyspark.ml` only in their class."""

from pyspark._linalg import vectors
from pyspark._linalg.matrices import DenseMatrix, Matrices, Matrix, SparseMatrix
from pyspark._linalg.vectors import Vector

__all__ = ["DenseMatrix", "DenseVector", "Matrices", "Matrix", "SparseMatrix", "SparseVector", "Vector", "Vectors"]


class DenseVector(vectors.DenseVector):
    __slots__ = ()

    def asML(self) -> vectors.DenseVector:
        return vectors.Vectors._convert(self)


class SparseVector(vectors.SparseVector):
    __slots__ = ()

    def asML(self) -> vectors.SparseVector:
        return vectors.Vectors._convert(self)


class Vectors(vectors.Vectors):
    _dense = DenseVector
    _sparse = SparseVector

    @classmethod
    def fromML(cls, vec: Vector) -> Vector:
        return cls._convert(vec)

    @staticmethod
    def stringify(vector: Vector) -> str:
        return str(vector)


__getattr__ = vectors.column_type

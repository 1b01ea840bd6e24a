"""Vectors and matrices. They need no numpy, but hand out its arrays if the program has imported it."""

from pyspark._linalg.matrices import DenseMatrix, Matrices, Matrix, SparseMatrix
from pyspark._linalg.vectors import DenseVector, SparseVector, Vector, Vectors
from pyspark._linalg.vectors import column_type as __getattr__  # noqa: F401

__all__ = ["DenseMatrix", "DenseVector", "Matrices", "Matrix", "SparseMatrix", "SparseVector", "Vector", "Vectors"]

"""Vectors and matrices."""

import array  # noqa: F401

from pyspark._linalg.matrices import DenseMatrix, Matrices, Matrix, SparseMatrix
from pyspark._linalg.vectors import DenseVector, SparseVector, Vector, Vectors
from pyspark._linalg.vectors import column_type as __getattr__  # noqa: F401
from pyspark._runtime.packages import on_demand

__all__ = ["DenseMatrix", "DenseVector", "Matrices", "Matrix", "SparseMatrix", "SparseVector", "Vector", "Vectors"]

# PySpark's examples use this and `array` as the module imports them.
np = on_demand("numpy")

"""Between columns of vectors and columns of arrays."""

from typing import Any

from pyspark._runtime import gateway
from pyspark.errors import IllegalArgumentException
from pyspark.sql.column import Column, call, of_column


def vector_to_array(col: Any, dtype: str = "float64") -> Column:
    if dtype not in ("float64", "float32"):
        raise IllegalArgumentException(f"Unsupported dtype: {dtype}. Valid values: float64, float32.")
    gateway.call("ml.load")
    return call("vector_to_floats" if dtype == "float32" else "vector_to_array", of_column(col))


def array_to_vector(col: Any) -> Column:
    gateway.call("ml.load")
    return call("array_to_vector", of_column(col))

"""Between columns of vectors and columns of arrays."""

from typing import Any

from pyspark._runtime import gateway
from pyspark.sql.column import Column, call, of_column


def vector_to_array(col: Any, dtype: str = "float64") -> Column:
    gateway.call("ml.load")
    array = call("vector_to_array", of_column(col))
    return array.cast("array<float>") if dtype == "float32" else array


def array_to_vector(col: Any) -> Column:
    gateway.call("ml.load")
    return call("array_to_vector", of_column(col))

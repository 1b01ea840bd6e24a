"""DataFrames and Spark SQL."""

from importlib import import_module
from types import ModuleType

from pyspark.sql.catalog import Catalog
from pyspark.sql.column import Column
from pyspark.sql.dataframe import DataFrame, DataFrameNaFunctions, DataFrameStatFunctions
from pyspark.sql.group import GroupedData
from pyspark.sql.observation import Observation
from pyspark.sql.readwriter import DataFrameReader, DataFrameWriter
from pyspark.sql.row import Row
from pyspark.sql.session import HiveContext, SparkSession, SQLContext
from pyspark.sql.window import Window, WindowSpec

__all__ = [
    "Catalog",
    "Column",
    "DataFrame",
    "DataFrameNaFunctions",
    "DataFrameReader",
    "DataFrameStatFunctions",
    "DataFrameWriter",
    "GroupedData",
    "HiveContext",
    "Observation",
    "Row",
    "SQLContext",
    "SparkSession",
    "Window",
    "WindowSpec",
]


def __getattr__(name: str) -> ModuleType:
    """Importing `functions` loads the SQL engine, which a program that only uses RDDs is spared."""
    if name != "functions":
        raise AttributeError(f"module 'pyspark.sql' has no attribute '{name}'")
    return import_module("pyspark.sql.functions")

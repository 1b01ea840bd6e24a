"""PySpark's API on Shuffleboard's engine."""

from pyspark.accumulators import Accumulator, AccumulatorParam
from pyspark.conf import SparkConf
from pyspark.core.broadcast import Broadcast
from pyspark.core.context import SparkContext
from pyspark.core.files import SparkFiles
from pyspark.core.modules import complete_package as _complete_package
from pyspark.core.rdd import RDD
from pyspark.serializers import CPickleSerializer, MarshalSerializer
from pyspark.storagelevel import StorageLevel
from pyspark.taskcontext import TaskContext
from pyspark.version import __version__

__all__ = [
    "RDD",
    "Accumulator",
    "AccumulatorParam",
    "Broadcast",
    "CPickleSerializer",
    "MarshalSerializer",
    "SparkConf",
    "SparkContext",
    "SparkFiles",
    "StorageLevel",
    "TaskContext",
    "__version__",
]


def __getattr__(name: str) -> object:
    """Loads a library only when a program names it."""
    from importlib import import_module

    if name in ("sql", "ml", "mllib", "streaming", "context", "rdd", "broadcast", "files"):
        return import_module(f"pyspark.{name}")
    if name in ("SQLContext", "HiveContext", "Row"):
        return getattr(import_module("pyspark.sql"), name)
    if name == "keyword_only":
        return import_module("pyspark.ml.util").keyword_only
    raise AttributeError(f"module 'pyspark' has no attribute '{name}' in Shuffleboard")


_complete_package()

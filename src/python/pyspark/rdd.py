"""The name under which PySpark also offers `RDD`."""

from pyspark._runtime.hashing import portable_hash
from pyspark.core.partitioner import Partitioner
from pyspark.core.rdd import RDD, PipelinedRDD

__all__ = ["RDD", "Partitioner", "PipelinedRDD", "portable_hash"]

from importlib import import_module
from typing import Any

from pyspark._runtime.hashing import portable_hash
from pyspark._typing import T
from pyspark.core.rdd_sorting import Sorting
from pyspark.core.unsupported import refuse_methods

__all__ = ["RDD", "PipelinedRDD", "portable_hash"]


class RDD(Sorting[T]):
    """A collection of records in partitions. Transformations describe a new one; actions compute it."""

    def toDF(self, schema: Any = None, sampleRatio: float | None = None) -> Any:
        """A DataFrame of these rows."""
        return (
            import_module("pyspark.sql").SparkSession.builder.getOrCreate().createDataFrame(self, schema, sampleRatio)
        )


PipelinedRDD = RDD

refuse_methods(
    RDD,
    """barrier cleanShuffleDependencies collectWithJobGroup getResourceProfile saveAsHadoopDataset saveAsHadoopFile
    saveAsNewAPIHadoopDataset saveAsNewAPIHadoopFile saveAsSequenceFile withResources""",
)

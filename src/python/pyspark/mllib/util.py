"""Reading and writing the libsvm format."""

from typing import Any

from pyspark._linalg import engine
from pyspark._linalg.engine import Records
from pyspark.core.rdd import RDD
from pyspark.core.unsupported import refuse_methods
from pyspark.mllib.regression import LabeledPoint


class MLUtils:
    @staticmethod
    def loadLibSVMFile(
        sc: Any, path: str, numFeatures: int = -1, minPartitions: int | None = None
    ) -> RDD[LabeledPoint]:
        """Without `numFeatures`, a job finds the highest index first."""
        return engine.call("MLUtils", "loadLibSVMFile", sc, path, numFeatures, minPartitions)

    @staticmethod
    def saveAsLibSVMFile(data: RDD[LabeledPoint], dir: str) -> None:
        engine.call("MLUtils", "saveAsLibSVMFile", Records(data, "point"), dir)

    @staticmethod
    def convertVectorColumnsToML(dataset: Any, *cols: str) -> Any:
        """A column of vectors serves both packages here, so this changes nothing."""
        return dataset

    convertVectorColumnsFromML = convertVectorColumnsToML


refuse_methods(MLUtils, "appendBias loadLabeledPoints loadVectors")

"""Mixins that give a program's own stage a common parameter and its getter."""

from typing import Any

from pyspark.ml.param import Param, Params, TypeConverters

__all__ = ["Param", "Params", "TypeConverters"]


def _declare(name: str, converter: Any, default: Any = None) -> Any:
    title = name[0].upper() + name[1:]

    def __init__(self: Any) -> None:
        super(mixin, self).__init__()
        if default is not None:
            self._setDefault(**{name: default})
        elif name == "outputCol":
            self._setDefault(outputCol=f"{self.uid}__output")

    param = Param(Params._dummy(), name, f"The stage's {name}.", converter)
    members = {name: param, f"get{title}": lambda self: self.getOrDefault(name), "__init__": __init__}
    mixin = type(f"Has{title}", (Params,), members | {"__module__": __name__})
    globals()["__all__"].append(mixin.__name__)
    return mixin


HasInputCol = _declare("inputCol", TypeConverters.toString)
HasOutputCol = _declare("outputCol", TypeConverters.toString)
HasInputCols = _declare("inputCols", TypeConverters.toListString)
HasOutputCols = _declare("outputCols", TypeConverters.toListString)
HasFeaturesCol = _declare("featuresCol", TypeConverters.toString, "features")
HasLabelCol = _declare("labelCol", TypeConverters.toString, "label")
HasPredictionCol = _declare("predictionCol", TypeConverters.toString, "prediction")
HasProbabilityCol = _declare("probabilityCol", TypeConverters.toString, "probability")
HasRawPredictionCol = _declare("rawPredictionCol", TypeConverters.toString, "rawPrediction")
HasWeightCol = _declare("weightCol", TypeConverters.toString)
HasMaxIter = _declare("maxIter", TypeConverters.toInt)
HasRegParam = _declare("regParam", TypeConverters.toFloat)
HasThreshold = _declare("threshold", TypeConverters.toFloat, 0.5)
HasSeed = _declare("seed", TypeConverters.toInt, 42)
HasAggregationDepth = _declare("aggregationDepth", TypeConverters.toInt, 2)
HasBlockSize = _declare("blockSize", TypeConverters.toInt)
HasCheckpointInterval = _declare("checkpointInterval", TypeConverters.toInt)
HasCollectSubModels = _declare("collectSubModels", TypeConverters.toBoolean, False)
HasDistanceMeasure = _declare("distanceMeasure", TypeConverters.toString, "euclidean")
HasElasticNetParam = _declare("elasticNetParam", TypeConverters.toFloat, 0.0)
HasFitIntercept = _declare("fitIntercept", TypeConverters.toBoolean, True)
HasHandleInvalid = _declare("handleInvalid", TypeConverters.toString)
HasLoss = _declare("loss", TypeConverters.toString)
HasMaxBlockSizeInMB = _declare("maxBlockSizeInMB", TypeConverters.toFloat, 0.0)
HasNumFeatures = _declare("numFeatures", TypeConverters.toInt, 262144)
HasParallelism = _declare("parallelism", TypeConverters.toInt, 1)
HasRelativeError = _declare("relativeError", TypeConverters.toFloat, 0.001)
HasSolver = _declare("solver", TypeConverters.toString)
HasStandardization = _declare("standardization", TypeConverters.toBoolean, True)
HasStepSize = _declare("stepSize", TypeConverters.toFloat)
HasThresholds = _declare("thresholds", TypeConverters.toListFloat)
HasTol = _declare("tol", TypeConverters.toFloat)
HasValidationIndicatorCol = _declare("validationIndicatorCol", TypeConverters.toString)
HasVarianceCol = _declare("varianceCol", TypeConverters.toString)

"""Decision trees, forests and boosted trees on RDDs of LabeledPoint."""

from typing import Any

from pyspark._linalg.engine import Records
from pyspark._linalg.parameters import bind
from pyspark.core.rdd import RDD
from pyspark.mllib.common import FittedView, apply, fit

# PySpark's names for options, where pyspark.ml has others.
_RENAMED = {"numIterations": "maxIter", "learningRate": "stepSize", "loss": "lossType", "numClasses": "statedClasses"}
_LOSSES = {"logLoss": "logistic", "leastSquaresError": "squared", "leastAbsoluteError": "absolute"}


def _train(kind: str, order: str, data: RDD[Any], args: tuple[Any, ...], named: dict[str, Any], **defaults: int) -> Any:
    """`order` names the options. `defaults` are those that differ from pyspark.ml's."""
    options: dict[str, Any] = defaults | bind("train", order.split(), args, named)
    if "loss" in options:
        options["loss"] = _LOSSES.get(options["loss"], options["loss"])
    return fit(kind, Records(data, "point"), **{_RENAMED.get(name, name): value for name, value in options.items()})


class _TreeView(FittedView):
    def predict(self, x: Any) -> Any:
        """For one vector, or for each of an RDD."""
        return apply(self._model, "predict", x)

    def _purpose(self) -> str:
        return "classifier" if "Classification" in type(self._model).__name__ else "regressor"

    def toDebugString(self) -> str:
        """Every test and leaf."""
        return f"{self!r}\n" + self._model.toDebugString.partition("\n")[2]


class DecisionTreeModel(_TreeView):
    def depth(self) -> int:
        return self._model.depth

    def numNodes(self) -> int:
        return self._model.numNodes

    def __repr__(self) -> str:
        return f"DecisionTreeModel {self._purpose()} of depth {self.depth()} with {self.numNodes()} nodes"


class TreeEnsembleModel(_TreeView):
    def numTrees(self) -> int:
        return self._model.getNumTrees

    def totalNumNodes(self) -> int:
        return self._model.totalNumNodes

    def __repr__(self) -> str:
        return f"TreeEnsembleModel {self._purpose()} with {self.numTrees()} trees\n"


RandomForestModel = GradientBoostedTreesModel = TreeEnsembleModel


class DecisionTree:
    _ORDER = "categoricalFeaturesInfo impurity maxDepth maxBins minInstancesPerNode minInfoGain"

    @classmethod
    def trainClassifier(cls, data: RDD[Any], *args: Any, **options: Any) -> DecisionTreeModel:
        return DecisionTreeModel(_train("DecisionTreeClassifier", f"numClasses {cls._ORDER}", data, args, options))

    @classmethod
    def trainRegressor(cls, data: RDD[Any], *args: Any, **options: Any) -> DecisionTreeModel:
        return DecisionTreeModel(_train("DecisionTreeRegressor", cls._ORDER, data, args, options))


class RandomForest:
    _ORDER = "categoricalFeaturesInfo numTrees featureSubsetStrategy impurity maxDepth maxBins seed"

    @classmethod
    def trainClassifier(cls, data: RDD[Any], *args: Any, **options: Any) -> TreeEnsembleModel:
        order = f"numClasses {cls._ORDER}"
        return TreeEnsembleModel(_train("RandomForestClassifier", order, data, args, options, maxDepth=4))

    @classmethod
    def trainRegressor(cls, data: RDD[Any], *args: Any, **options: Any) -> TreeEnsembleModel:
        return TreeEnsembleModel(_train("RandomForestRegressor", cls._ORDER, data, args, options, maxDepth=4))


class GradientBoostedTrees:
    _ORDER = "categoricalFeaturesInfo loss numIterations learningRate maxDepth maxBins"

    @classmethod
    def trainClassifier(cls, data: RDD[Any], *args: Any, **options: Any) -> TreeEnsembleModel:
        return cls._boost("GBTClassifier", data, args, options)

    @classmethod
    def trainRegressor(cls, data: RDD[Any], *args: Any, **options: Any) -> TreeEnsembleModel:
        return cls._boost("GBTRegressor", data, args, options)

    @classmethod
    def _boost(cls, kind: str, data: RDD[Any], args: tuple[Any, ...], options: dict[str, Any]) -> TreeEnsembleModel:
        return TreeEnsembleModel(_train(kind, cls._ORDER, data, args, options, numIterations=100, maxDepth=3))

"""Labelled points, and linear regression by gradient descent."""

from typing import Any

from pyspark._linalg import engine
from pyspark._linalg.engine import Records
from pyspark._typing import Self
from pyspark.core.rdd import RDD
from pyspark.mllib.common import PlainModel
from pyspark.mllib.linalg import Vectors


class LabeledPoint:
    """An example to learn from."""

    def __init__(self, label: Any, features: Any) -> None:
        self.label = float(label)
        self.features = Vectors._convert(features)

    def __reduce__(self) -> tuple[Any, ...]:
        return LabeledPoint, (self.label, self.features)

    def __str__(self) -> str:
        return f"({self.label},{self.features})"

    def __repr__(self) -> str:
        return f"LabeledPoint({self.label}, {self.features})"


class LinearModel(PlainModel):
    """A weight for each feature, and an intercept."""

    _kind = "LinearRegressionModel"

    def __init__(self, weights: Any, intercept: float) -> None:
        self.weights = Vectors._convert(weights)
        self.intercept = float(intercept)

    def __repr__(self) -> str:
        return f"(weights={self.weights}, intercept={self.intercept!r})"

    def _state(self) -> dict[str, Any]:
        return {"weights": [list(self.weights)], "intercepts": [self.intercept], "history": []}

    @classmethod
    def _of(cls, state: dict[str, Any]) -> Self:
        return cls(state["weights"][0], state["intercepts"][0])

    def _predict(self, features: Any) -> Any:
        return self.weights.dot(features) + self.intercept


class LinearRegressionModel(LinearModel):
    """Predicts the weighted sum of the features."""


LassoModel = RidgeRegressionModel = LinearRegressionModel

_DESCENT = "iterations step regParam miniBatchFraction initialWeights intercept validateData convergenceTol"


class GradientTrainer:
    """`train(data, iterations=100, step=1.0, ...)` on an RDD of LabeledPoint."""

    _model: type[LinearModel] = LinearRegressionModel
    # The options, in the order in which PySpark takes them.
    _options = _DESCENT

    @classmethod
    def train(cls, data: RDD[LabeledPoint], *args: Any, **options: Any) -> Any:
        names = cls._options.split()
        if unknown := options.keys() - names:
            raise TypeError(f"{cls.__name__}.train() got an unexpected keyword argument '{unknown.pop()}'")
        options |= zip(names, args, strict=False)
        if options.get("initialWeights") is not None:
            options["initialWeights"] = list(options["initialWeights"])
        return cls._model._of(engine.call(cls.__name__, "train", Records(data, "point"), options or None).state)


class LinearRegressionWithSGD(GradientTrainer):
    _options = "iterations step miniBatchFraction initialWeights regParam regType intercept validateData convergenceTol"


class LassoWithSGD(GradientTrainer):
    """With an L1 penalty."""


class RidgeRegressionWithSGD(GradientTrainer):
    """With an L2 penalty."""


engine.refuse_names(globals(), "IsotonicRegression StreamingLinearRegressionWithSGD")

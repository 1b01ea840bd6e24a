"""Labelled points, and linear regression by gradient descent."""

import bisect
from typing import Any

from pyspark._linalg import engine
from pyspark._linalg.array import as_array
from pyspark._linalg.engine import Records
from pyspark._linalg.parameters import bind
from pyspark._typing import Self
from pyspark.core.rdd import RDD
from pyspark.mllib.common import PlainModel, fit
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
        options = bind(f"{cls.__name__}.train", cls._options.split(), args, options)
        if options.get("initialWeights") is not None:
            options["initialWeights"] = list(map(float, options["initialWeights"]))
        return cls._model._of(engine.call(cls.__name__, "train", Records(data, "point"), options or None).state)


class LinearRegressionWithSGD(GradientTrainer):
    _options = "iterations step miniBatchFraction initialWeights regParam regType intercept validateData convergenceTol"


class LassoWithSGD(GradientTrainer):
    """With an L1 penalty."""


class RidgeRegressionWithSGD(GradientTrainer):
    """With an L2 penalty."""


class IsotonicRegressionModel(PlainModel):
    """It is straight between its `boundaries`, and level outside them."""

    _kind = "IsotonicRegressionModel"

    def __init__(self, boundaries: Any, predictions: Any, isotonic: bool) -> None:
        self.boundaries, self.predictions, self.isotonic = as_array(boundaries), as_array(predictions), isotonic

    def _state(self) -> dict[str, Any]:
        corners = {"boundaries": self.boundaries.tolist(), "predictions": self.predictions.tolist()}
        return corners | {"isotonic": self.isotonic}

    @classmethod
    def _of(cls, state: dict[str, Any]) -> Self:
        return cls(state["boundaries"], state["predictions"], state["isotonic"])

    def predict(self, x: Any) -> Any:
        """For a number, or for each of a vector or an RDD."""
        if isinstance(x, RDD):
            return x.map(self.predict)
        if hasattr(x, "__len__"):
            return as_array(list(map(self.predict, x)))
        xs, ys, at = self.boundaries, self.predictions, bisect.bisect(self.boundaries, x)
        if at in (0, len(xs)):
            return ys[max(0, at - 1)]
        return ys[at - 1] + (ys[at] - ys[at - 1]) * (x - xs[at - 1]) / (xs[at] - xs[at - 1])


class IsotonicRegression:
    @classmethod
    def train(cls, data: RDD[Any], isotonic: bool = True) -> IsotonicRegressionModel:
        """Takes tuples of a label, a feature and a weight."""
        rows = Records(data.map(lambda row: {"label": row[0], "features": [row[1]], "weight": row[2]}))
        state = fit("IsotonicRegression", rows, isotonic=isotonic, weightCol="weight").state
        return IsotonicRegressionModel._of(state | {"isotonic": isotonic})

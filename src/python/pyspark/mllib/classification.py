"""Classifiers that train on an RDD of LabeledPoint."""

import math
from typing import Any

from pyspark._linalg.array import as_array
from pyspark._linalg.engine import Records
from pyspark._typing import Self
from pyspark.core.rdd import RDD
from pyspark.mllib.common import PlainModel, fit
from pyspark.mllib.regression import GradientTrainer, LabeledPoint, LinearModel, LinearRegressionWithSGD


class LinearClassificationModel(LinearModel):
    """Predicts 0 or 1, or its score once the threshold has been cleared."""

    threshold: float | None = 0.0

    def setThreshold(self, value: float) -> None:
        self.threshold = value

    def clearThreshold(self) -> None:
        self.threshold = None

    def _decide(self, score: float) -> float:
        return score if self.threshold is None else int(score > self.threshold)

    def _state(self) -> dict[str, Any]:
        return super()._state() | {"threshold": self.threshold}

    @classmethod
    def _of(cls, state: dict[str, Any]) -> Self:
        model = super()._of(state)
        model.threshold = state.get("threshold", cls.threshold)
        return model


class SVMModel(LinearClassificationModel):
    _kind = "LinearSVCModel"

    def _predict(self, features: Any) -> float:
        return self._decide(super()._predict(features))


class LogisticRegressionModel(LinearClassificationModel):
    """With more than two classes, `weights` has those of each class after the first, relative to the first."""

    _kind = "LogisticRegressionModel"
    threshold = 0.5

    def __init__(self, weights: Any, intercept: float, numFeatures: int | None = None, numClasses: int = 2) -> None:
        super().__init__(weights, intercept)
        self.numFeatures = numFeatures or len(self.weights)
        self.numClasses = numClasses

    def _state(self) -> dict[str, Any]:
        return super()._state() | {"shape": [self.numFeatures, self.numClasses]}

    @classmethod
    def _of(cls, state: dict[str, Any]) -> Self:
        rows, intercepts = state["weights"], state["intercepts"]
        if len(rows) == 1:
            model = super()._of(state)
            model.numFeatures, model.numClasses = map(int, state.get("shape", (model.numFeatures, 2)))
            return model
        first, *others = (
            [[*row, intercept] for row, intercept in zip(rows, intercepts, strict=True)] if any(intercepts) else rows
        )
        return cls([a - b for row in others for a, b in zip(row, first, strict=True)], 0, len(rows[0]), len(rows))

    def _predict(self, features: Any) -> float:
        if self.numClasses == 2:
            return self._decide((1 + math.tanh(super()._predict(features) / 2)) / 2)
        weights, size = list(self.weights), self.numFeatures
        width = len(weights) // (self.numClasses - 1)
        rows = [weights[start : start + width] for start in range(0, len(weights), width)]
        margins = [0, *(features.dot(row[:size]) + sum(row[size:]) for row in rows)]
        return margins.index(max(margins))


class LogisticRegressionWithSGD(GradientTrainer):
    _model = LogisticRegressionModel
    _options = LinearRegressionWithSGD._options


class SVMWithSGD(GradientTrainer):
    _model = SVMModel
    _options = "iterations step regParam miniBatchFraction initialWeights regType intercept validateData convergenceTol"


class LogisticRegressionWithLBFGS:
    @classmethod
    def train(
        cls,
        data: RDD[LabeledPoint],
        iterations: int = 100,
        initialWeights: Any = None,
        regParam: float = 0.0,
        regType: str | None = "l2",
        intercept: bool = False,
        corrections: int = 10,
        tolerance: float = 1e-6,
        validateData: bool = True,
        numClasses: int = 2,
    ) -> LogisticRegressionModel:
        """Labels that do not fit `numClasses` are refused, even without `validateData`."""
        if regType not in ("l1", "l2", None):
            raise ValueError(f"Invalid value for 'regType' parameter: {regType!r}. Use 'l1', 'l2' or None.")
        if numClasses == 2 and regType and not intercept:
            # Spark drops them here too, since it takes them for those of a model with an intercept.
            initialWeights = None
        values = {
            "family": "binomial" if numClasses == 2 else "multinomial",
            "statedClasses": numClasses,
            "initialWeights": None if initialWeights is None else list(map(float, initialWeights)),
            "regParam": regParam if regType else 0.0,
            "elasticNetParam": float(regType == "l1"),
            "fitIntercept": intercept,
            "maxIter": iterations,
            "tol": tolerance,
            "corrections": corrections,
        }
        return LogisticRegressionModel._of(fit("LogisticRegression", Records(data, "point"), **values).state)


class NaiveBayesModel(PlainModel):
    """`pi` has each class's log prior, and `theta` its features' log likelihoods."""

    _kind = "NaiveBayesModel"

    def __init__(self, labels: Any, pi: Any, theta: Any) -> None:
        self.labels, self.pi, self.theta = as_array(labels), as_array(pi), as_array(theta)

    def _state(self) -> dict[str, Any]:
        arrays = {name: getattr(self, name).tolist() for name in ("labels", "pi", "theta")}
        return {"kind": "multinomial", "sigma": [], **arrays}

    @classmethod
    def _of(cls, state: dict[str, Any]) -> Self:
        return cls(state["labels"], state["pi"], state["theta"])

    def _predict(self, features: Any) -> float:
        scores = [prior + features.dot(row) for prior, row in zip(self.pi, self.theta, strict=True)]
        return self.labels[scores.index(max(scores))]


class NaiveBayes:
    @classmethod
    def train(cls, data: RDD[LabeledPoint], lambda_: float = 1.0) -> NaiveBayesModel:
        return NaiveBayesModel._of(fit("NaiveBayes", Records(data, "point"), smoothing=lambda_).state)

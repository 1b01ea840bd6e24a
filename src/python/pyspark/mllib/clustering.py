"""k-means and LDA on RDDs."""

from typing import Any

from pyspark._linalg import engine
from pyspark._linalg.array import as_array
from pyspark._linalg.engine import Records
from pyspark._typing import Self
from pyspark.core.rdd import RDD
from pyspark.mllib.common import FittedView, PlainModel, fit


class KMeansModel(PlainModel):
    _kind = "KMeansModel"

    def __init__(self, centers: Any) -> None:
        self.centers = self.clusterCenters = list(map(as_array, centers))
        self.k = len(self.centers)

    def _state(self) -> dict[str, Any]:
        return {"centres": [centre.tolist() for centre in self.centers], "cost": 0, "iterations": 0}

    @classmethod
    def _of(cls, state: dict[str, Any]) -> Self:
        return cls(state["centres"])

    def _predict(self, features: Any) -> int:
        distances = list(map(features.squared_distance, self.centers))
        return distances.index(min(distances))

    def computeCost(self, rdd: RDD[Any]) -> float:
        """The sum of the squared distances from each point to its nearest centre."""
        return self._engine_model().computeCost(Records(rdd, "vector"))


class KMeans:
    @classmethod
    def train(
        cls,
        rdd: RDD[Any],
        k: int,
        maxIterations: int = 100,
        initializationMode: str = "k-means||",
        seed: int | None = None,
        initializationSteps: int = 2,
        epsilon: float = 1e-4,
        initialModel: KMeansModel | None = None,
        distanceMeasure: str = "euclidean",
    ) -> KMeansModel:
        start = {"initMode": initializationMode, "initSteps": initializationSteps}
        start["initialCenters"] = initialModel and initialModel._state()["centres"]
        values = {"k": k, "maxIter": maxIterations, "seed": seed, "tol": epsilon, "distanceMeasure": distanceMeasure}
        return KMeansModel._of(fit("KMeans", Records(rdd, "vector"), **start, **values).state)


class LDAModel(FittedView):
    def topicsMatrix(self) -> Any:
        """A row for each term and a column for each topic."""
        return self._model.topicsMatrix().toArray()

    def vocabSize(self) -> int:
        return self._model.vocabSize()

    def describeTopics(self, maxTermsPerTopic: int | None = None) -> list[tuple[list[int], list[float]]]:
        topics = self._model.topTerms(maxTermsPerTopic or self.vocabSize())
        return [(list(map(int, terms)), weights) for terms, weights in topics]


class LDA:
    @classmethod
    def train(
        cls,
        rdd: RDD[Any],
        k: int = 10,
        maxIterations: int = 20,
        docConcentration: float = -1.0,
        topicConcentration: float = -1.0,
        seed: int | None = None,
        checkpointInterval: int = 10,
        optimizer: str = "em",
    ) -> LDAModel:
        """Takes pairs of a document's id and its term counts. A concentration of -1 is chosen automatically."""
        priors = {
            "docConcentration": [docConcentration] if docConcentration > 0 else None,
            "topicConcentration": topicConcentration if topicConcentration > 0 else None,
        }
        counts = Records(rdd.values(), "vector")
        return LDAModel(fit("LDA", counts, k=k, maxIter=maxIterations, seed=seed, optimizer=optimizer, **priors))


engine.refuse_names(globals(), "BisectingKMeans GaussianMixture PowerIterationClustering StreamingKMeans")

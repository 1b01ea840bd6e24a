"""Clustering on RDDs."""

from array import array
from typing import Any, NamedTuple

from pyspark._linalg import engine
from pyspark._linalg.array import as_array
from pyspark._linalg.engine import Records
from pyspark._typing import Self
from pyspark.core.context import SparkContext
from pyspark.core.rdd import RDD
from pyspark.mllib.common import FittedView, PlainModel, apply, fit
from pyspark.mllib.linalg import Vectors
from pyspark.mllib.stat import MultivariateGaussian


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


class _ClusteringView(FittedView):
    def predict(self, x: Any) -> Any:
        """The number of the cluster, for one vector or for each of an RDD."""
        found = apply(self._model, "predict", x)
        return found.map(int) if isinstance(found, RDD) else int(found)


class BisectingKMeansModel(_ClusteringView):
    @property
    def clusterCenters(self) -> list[Any]:
        return self._model.clusterCenters()

    centers = clusterCenters

    @property
    def k(self) -> int:
        return len(self.clusterCenters)

    def computeCost(self, x: Any) -> float:
        """The squared distance from a point to its cluster's centre, or the sum of those of an RDD."""
        if isinstance(x, RDD):
            return self._model.computeCost(Records(x, "vector"))
        return Vectors._convert(x).squared_distance(self.clusterCenters[self.predict(x)])


class BisectingKMeans:
    @classmethod
    def train(
        cls,
        rdd: RDD[Any],
        k: int = 4,
        maxIterations: int = 20,
        minDivisibleClusterSize: float = 1.0,
        seed: int = -1888008604,
    ) -> BisectingKMeansModel:
        values = {"k": k, "maxIter": maxIterations, "minDivisibleClusterSize": minDivisibleClusterSize, "seed": seed}
        return BisectingKMeansModel(fit("BisectingKMeans", Records(rdd, "vector"), **values))


class GaussianMixtureModel(_ClusteringView):
    @property
    def weights(self) -> Any:
        return as_array(self._model.weights)

    @property
    def gaussians(self) -> list[MultivariateGaussian]:
        return [MultivariateGaussian(Vectors.fromML(each.mean), each.cov) for each in self._model.gaussians]

    @property
    def k(self) -> int:
        return len(self.weights)

    def predictSoft(self, x: Any) -> Any:
        """Each Gaussian's share of one vector, or of each of an RDD."""
        found = apply(self._model, "predictProbability", x)
        return found.map(lambda shares: array("d", shares)) if isinstance(found, RDD) else found.toArray()


class GaussianMixture:
    @classmethod
    def train(
        cls,
        rdd: RDD[Any],
        k: int,
        convergenceTol: float = 1e-3,
        maxIterations: int = 100,
        seed: int | None = None,
        initialModel: GaussianMixtureModel | None = None,
    ) -> GaussianMixtureModel:
        start = initialModel and initialModel._model.state["gaussians"]
        values = {"k": k, "tol": convergenceTol, "maxIter": maxIterations, "seed": seed, "initialGaussians": start}
        return GaussianMixtureModel(fit("GaussianMixture", Records(rdd, "vector"), **values))


class Assignment(NamedTuple):
    id: int
    cluster: int


class PowerIterationClusteringModel:
    def __init__(self, k: int, assignments: list[Any]) -> None:
        self.k = k
        self._assignments = [Assignment(*map(int, each)) for each in assignments]

    def assignments(self) -> RDD[Assignment]:
        return SparkContext.getOrCreate().parallelize(self._assignments)

    def save(self, sc: SparkContext, path: str) -> None:
        sc.parallelize([(self.k, self._assignments)], 1).saveAsPickleFile(path)

    @classmethod
    def load(cls, sc: SparkContext, path: str) -> Self:
        return cls(*sc.pickleFile(path).first())


class PowerIterationClustering:
    Assignment = Assignment

    @classmethod
    def train(
        cls, rdd: RDD[Any], k: int, maxIterations: int = 100, initMode: str = "random"
    ) -> PowerIterationClusteringModel:
        """Takes tuples of two ids and their similarity."""
        stage = engine.call("PowerIterationClustering", "new", {"k": k, "maxIter": maxIterations, "initMode": initMode})
        return PowerIterationClusteringModel(k, engine.call(stage, "assignments", Records(rdd, "rating")))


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

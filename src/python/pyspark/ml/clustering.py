"""Models that find groups without labels."""

from typing import Any

from pyspark._linalg import engine
from pyspark.ml.stat import MultivariateGaussian
from pyspark.ml.wrapper import EngineModel, declare, view


class _ClusteringModel(EngineModel):
    def predict(self, value: Any) -> int:
        """The number of its cluster."""
        return int(engine.call(self, "predict", value))


@view
class KMeansModel(_ClusteringModel):
    def clusterCenters(self) -> list[Any]:
        return [centre.toArray() for centre in engine.call(self, "clusterCenters")]


@view
class BisectingKMeansModel(KMeansModel):
    """The leaves of a tree of clusters."""


@view
class GaussianMixtureModel(_ClusteringModel):
    @property
    def gaussians(self) -> list[MultivariateGaussian]:
        return [MultivariateGaussian(each["mean"], each["cov"].toDense()) for each in engine.call(self, "gaussians")]


@view
class LDAModel(EngineModel):
    """Topics, each a weighting of the terms."""


LocalLDAModel = LDAModel

declare(globals(), estimators="BisectingKMeans GaussianMixture KMeans LDA", procedures="PowerIterationClustering")

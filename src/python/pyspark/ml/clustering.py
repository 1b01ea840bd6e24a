"""Models that find groups without labels."""

from typing import Any

from pyspark._linalg import engine
from pyspark.ml.wrapper import EngineModel, declare, view


@view
class KMeansModel(EngineModel):
    def clusterCenters(self) -> list[Any]:
        return [centre.toArray() for centre in engine.call(self, "clusterCenters")]

    def predict(self, value: Any) -> int:
        """The number of the nearest centre."""
        return int(engine.call(self, "predict", value))


@view
class LDAModel(EngineModel):
    """Topics, each a weighting of the terms."""


LocalLDAModel = LDAModel

declare(globals(), "BisectingKMeans DistributedLDA GaussianMixture PowerIterationClustering", estimators="KMeans LDA")

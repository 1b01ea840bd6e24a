"""Stages that turn columns into the vectors that models learn from."""

from typing import Any

from pyspark._linalg import engine
from pyspark._typing import Self
from pyspark.ml.wrapper import EngineModel, EngineTransformer, declare, view


@view
class StopWordsRemover(EngineTransformer):
    @staticmethod
    def loadDefaultStopWords(language: str) -> list[str]:
        return engine.call("StopWordsRemover", "loadDefaultStopWords", language)


@view
class CountVectorizerModel(EngineModel):
    @classmethod
    def from_vocabulary(cls, vocabulary: list[str], inputCol: str, outputCol: str | None = None, **values: Any) -> Self:
        return cls._of({"vocabulary": vocabulary}, inputCol=inputCol, outputCol=outputCol, **values)


@view
class StringIndexerModel(EngineModel):
    @classmethod
    def from_labels(cls, labels: list[str], inputCol: str, outputCol: str | None = None, **values: Any) -> Self:
        return cls._of({"labelsArray": [labels]}, inputCol=inputCol, outputCol=outputCol, **values)


@view
class VectorIndexerModel(EngineModel):
    @property
    def categoryMaps(self) -> dict[int, dict[float, int]]:
        """For each categorical feature, the index of each value."""
        maps = engine.call(self, "categoryMaps")
        return {feature: {float(value): index for value, index in each.items()} for feature, each in maps.items()}


@view
class Word2VecModel(EngineModel):
    def findSynonymsArray(self, word: Any, num: int) -> list[tuple[str, float]]:
        """The nearest words and their cosine similarities."""
        return list(map(tuple, engine.call(self, "findSynonymsArray", word, num)))


declare(
    globals(),
    """BucketedRandomProjectionLSH DCT FeatureHasher Interaction MinHashLSH RFormula RobustScaler TargetEncoder
    UnivariateFeatureSelector VarianceThresholdSelector VectorSizeHint""",
    transformers="""Binarizer Bucketizer ElementwiseProduct HashingTF IndexToString NGram Normalizer PolynomialExpansion
    RegexTokenizer SQLTransformer Tokenizer VectorAssembler VectorSlicer""",
    estimators="""ChiSqSelector CountVectorizer IDF Imputer MaxAbsScaler MinMaxScaler OneHotEncoder PCA
    QuantileDiscretizer StandardScaler StringIndexer VectorIndexer Word2Vec""",
    models="""ChiSqSelectorModel IDFModel ImputerModel MaxAbsScalerModel MinMaxScalerModel OneHotEncoderModel PCAModel
    StandardScalerModel""",
)

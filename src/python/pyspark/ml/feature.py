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
    def from_vocabulary(
        cls,
        vocabulary: list[str],
        inputCol: str,
        outputCol: str | None = None,
        minTF: float | None = None,
        binary: bool | None = None,
    ) -> Self:
        values = {"inputCol": inputCol, "outputCol": outputCol, "minTF": minTF, "binary": binary}
        return cls._of({"vocabulary": vocabulary}, vocabSize=len(vocabulary), **values)


@view
class StringIndexerModel(EngineModel):
    @classmethod
    def from_labels(
        cls, labels: list[str], inputCol: str, outputCol: str | None = None, handleInvalid: str | None = None
    ) -> Self:
        return cls._of({"labelsArray": [labels]}, inputCol=inputCol, outputCol=outputCol, handleInvalid=handleInvalid)

    @classmethod
    def from_arrays_of_labels(
        cls,
        arrayOfLabels: list[list[str]],
        inputCols: list[str],
        outputCols: list[str] | None = None,
        handleInvalid: str | None = None,
    ) -> Self:
        values = {"inputCols": inputCols, "outputCols": outputCols, "handleInvalid": handleInvalid}
        return cls._of({"labelsArray": arrayOfLabels}, **values)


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
    transformers="""Binarizer Bucketizer DCT ElementwiseProduct FeatureHasher HashingTF IndexToString Interaction NGram
    Normalizer PolynomialExpansion RegexTokenizer SQLTransformer Tokenizer VectorAssembler VectorSizeHint
    VectorSlicer""",
    estimators="""BucketedRandomProjectionLSH ChiSqSelector CountVectorizer IDF Imputer MaxAbsScaler MinHashLSH
    MinMaxScaler OneHotEncoder PCA QuantileDiscretizer RFormula RobustScaler StandardScaler StringIndexer TargetEncoder
    UnivariateFeatureSelector VarianceThresholdSelector VectorIndexer Word2Vec""",
    models="""BucketedRandomProjectionLSHModel ChiSqSelectorModel IDFModel ImputerModel MaxAbsScalerModel
    MinHashLSHModel MinMaxScalerModel OneHotEncoderModel PCAModel RFormulaModel RobustScalerModel StandardScalerModel
    TargetEncoderModel UnivariateFeatureSelectorModel VarianceThresholdSelectorModel""",
)

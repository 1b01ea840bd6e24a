"""Transformations of RDDs of vectors and of terms."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from typing import Any

from pyspark._linalg import engine
from pyspark._linalg.engine import Records
from pyspark._linalg.parameters import bind
from pyspark._runtime import hashing
from pyspark._typing import Self
from pyspark.core.rdd import RDD
from pyspark.mllib.common import FittedView, apply, fit
from pyspark.mllib.linalg import SparseVector, Vectors

_COLUMNS = {"inputCol": "features"}


class VectorTransformer(FittedView):
    def transform(self, vector: Any) -> Any:
        """For one vector, or for each of an RDD."""
        return apply(self._model, "transform", vector)


class Normalizer:
    """Scales each vector to length 1."""

    def __init__(self, p: float = 2.0) -> None:
        self.p = p

    def transform(self, vector: Any) -> Any:
        return apply(engine.call("Normalizer", "new", _COLUMNS | {"p": self.p}), "transform", vector)


class ElementwiseProduct(VectorTransformer):
    def __init__(self, scalingVector: Any) -> None:
        super().__init__(
            engine.call("ElementwiseProduct", "new", _COLUMNS | {"scalingVec": Vectors._convert(scalingVector)})
        )


class StandardScalerModel(VectorTransformer):
    def setWithMean(self, withMean: bool) -> Self:
        self._model.setWithMean(withMean)
        return self

    def setWithStd(self, withStd: bool) -> Self:
        self._model.setWithStd(withStd)
        return self

    @property
    def mean(self) -> Any:
        return Vectors.fromML(self._model.mean)

    @property
    def std(self) -> Any:
        return Vectors.fromML(self._model.std)


class StandardScaler:
    def __init__(self, withMean: bool = False, withStd: bool = True) -> None:
        self._values = {"withMean": withMean, "withStd": withStd}

    def fit(self, dataset: RDD[Any]) -> StandardScalerModel:
        return StandardScalerModel(fit("StandardScaler", Records(dataset, "vector"), **_COLUMNS, **self._values))


class PCA:
    def __init__(self, k: int) -> None:
        self.k = k

    def fit(self, data: RDD[Any]) -> VectorTransformer:
        return VectorTransformer(fit("PCA", Records(data, "vector"), **_COLUMNS, k=self.k))


def _setter(name: str) -> Callable[[Any, Any], Any]:
    def set_value(self: Any, value: Any) -> Any:
        self._values[name] = value
        return self

    return set_value


class ChiSqSelector:
    def __init__(self, *args: Any, **named: Any) -> None:
        self._values = bind("ChiSqSelector", "numTopFeatures selectorType percentile fpr fdr fwe".split(), args, named)

    setNumTopFeatures, setSelectorType, setPercentile = map(_setter, ("numTopFeatures", "selectorType", "percentile"))
    setFpr, setFdr, setFwe = map(_setter, ("fpr", "fdr", "fwe"))

    def fit(self, data: RDD[Any]) -> VectorTransformer:
        return VectorTransformer(fit("ChiSqSelector", Records(data, "point"), **self._values))


class HashingTF:
    """Counts terms by Python's hash, as PySpark's does, so its indices are not those of `pyspark.ml`."""

    def __init__(self, numFeatures: int = 1 << 20) -> None:
        self.numFeatures = numFeatures
        self.binary = False

    def setBinary(self, value: bool) -> Self:
        self.binary = value
        return self

    def indexOf(self, term: Hashable) -> int:
        return hashing.hash(term) % self.numFeatures

    def transform(self, document: Iterable[Hashable] | RDD[Any]) -> Any:
        """For one list of terms, or for each of an RDD."""
        if isinstance(document, RDD):
            return document.map(self.transform)
        counts = Counter(map(self.indexOf, document))
        return SparseVector(self.numFeatures, dict.fromkeys(counts, 1) if self.binary else counts)


class IDFModel(VectorTransformer):
    def idf(self) -> Any:
        return Vectors.fromML(self._model.idf)

    def docFreq(self) -> list[int]:
        return self._model.docFreq

    def numDocs(self) -> int:
        return self._model.numDocs


class IDF:
    def __init__(self, minDocFreq: int = 0) -> None:
        self.minDocFreq = minDocFreq

    def fit(self, dataset: RDD[Any]) -> IDFModel:
        return IDFModel(fit("IDF", Records(dataset, "vector"), **_COLUMNS, minDocFreq=self.minDocFreq))


class Word2VecModel(FittedView):
    def transform(self, word: str) -> Any:
        """The word's vector."""
        return Vectors.fromML(self._model.vectorOf(word))

    def findSynonyms(self, word: Any, num: int) -> list[tuple[str, float]]:
        return self._model.findSynonymsArray(word if isinstance(word, str) else Vectors._convert(word), num)

    def getVectors(self) -> dict[str, list[float]]:
        state = self._model.state
        words, values = state["words"], state["values"]
        size = len(values) // len(words)
        return {word: values[at * size : (at + 1) * size] for at, word in enumerate(words)}


class Word2Vec:
    def __init__(self) -> None:
        self._values: dict[str, Any] = {}

    setVectorSize = _setter("vectorSize")
    setLearningRate = _setter("stepSize")
    setNumPartitions = _setter("numPartitions")
    setNumIterations = _setter("maxIter")
    setSeed = _setter("seed")
    setMinCount = _setter("minCount")
    setWindowSize = _setter("windowSize")

    def fit(self, data: RDD[Any]) -> Word2VecModel:
        return Word2VecModel(fit("Word2Vec", Records(data, "terms"), **self._values))

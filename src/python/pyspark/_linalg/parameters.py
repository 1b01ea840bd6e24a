"""TypeScript takes arguments by position, so here are PySpark's names for them."""

from collections.abc import Sequence
from typing import Any

_METHODS = {
    "dataset": """assignClusters computeCost evaluate findFrequentSequentialPatterns logLikelihood logPerplexity""",
    "value": "predict predictLeaf predictProbability predictRaw",
    "label": "f1Measure falsePositiveRate precision recall truePositiveRate",
    "beta": "fMeasureByLabel weightedFMeasure",
    "k": "computePrincipalComponents meanAveragePrecisionAt ndcgAt precisionAt recallAt",
    "label beta": "fMeasure",
    "dataset loss": "evaluateEachIteration",
    "dataset key numNearestNeighbors distCol": "approxNearestNeighbors",
    "datasetA datasetB threshold distCol": "approxSimilarityJoin",
    "dataset numItems": "recommendForUserSubset",
    "dataset numUsers": "recommendForItemSubset",
    "numItems": "recommendForAllUsers",
    "numUsers": "recommendForAllItems",
    "word num": "findSynonyms",
    "features": "predictQuantiles",
    "maxTermsPerTopic": "describeTopics",
    "residualsType": "residuals",
    "term": "indexOf",
    "sample": "setSample",
    "bandwidth": "setBandwidth",
}
PARAMETERS = {method: names.split() for names, methods in _METHODS.items() for method in methods.split()}


def bind(function: str, names: Sequence[str], args: tuple[Any, ...], named: dict[str, Any]) -> dict[str, Any]:
    """The arguments by name. It refuses what Python would, had the function these parameters."""
    if len(args) > len(names):
        raise TypeError(f"{function}() got too many arguments. It takes ({', '.join(names)}).")
    for name in named:
        if name not in names[len(args) :]:
            problem = "multiple values for" if name in names else "an unexpected keyword"
            raise TypeError(f"{function}() got {problem} argument '{name}'. It takes ({', '.join(names)}).")
    return dict(zip(names, args, strict=False)) | named

"""RDDs of independent draws. A seed repeats them, though not with Spark's numbers."""

from typing import Any

from pyspark._linalg import engine
from pyspark._linalg.parameters import bind


def _maker(name: str, parameters: str) -> Any:
    is_vector = "Vector" in name
    order = f"{parameters} {'numRows numCols' if is_vector else 'size'} numPartitions seed".split()

    def make(sc: Any, *args: Any, **named: Any) -> Any:
        return engine.call("RandomRDDs", name, sc, *map(bind(name, order, args, named).get, order))

    return staticmethod(make)


class RandomRDDs:
    """Each takes the context, the distribution's parameters, the size, and optionally `numPartitions` and `seed`."""

    uniformRDD = _maker("uniformRDD", "")
    uniformVectorRDD = _maker("uniformVectorRDD", "")
    normalRDD = _maker("normalRDD", "")
    normalVectorRDD = _maker("normalVectorRDD", "")
    logNormalRDD = _maker("logNormalRDD", "mean std")
    logNormalVectorRDD = _maker("logNormalVectorRDD", "mean std")
    poissonRDD = _maker("poissonRDD", "mean")
    poissonVectorRDD = _maker("poissonVectorRDD", "mean")
    exponentialRDD = _maker("exponentialRDD", "mean")
    exponentialVectorRDD = _maker("exponentialVectorRDD", "mean")
    gammaRDD = _maker("gammaRDD", "shape scale")
    gammaVectorRDD = _maker("gammaVectorRDD", "shape scale")

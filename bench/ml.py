"""Times three fits, and prints a line for each: its name, its seconds, and the model's quality, rounded."""

import time
from collections.abc import Callable
from typing import Any

from pyspark.ml.classification import LogisticRegression
from pyspark.ml.clustering import KMeans
from pyspark.ml.evaluation import RegressionEvaluator
from pyspark.ml.feature import VectorAssembler
from pyspark.ml.recommendation import ALS
from pyspark.sql import SparkSession

ROWS = 300_000
RATINGS = 1_000_000
COLUMNS = [f"x{n}" for n in range(20)]

spark = SparkSession.builder.config("spark.sql.shuffle.partitions", 2).getOrCreate()


def noise(stream: int, key: str = "id") -> str:
    """SQL for a number in [0, 1) that is the same on every engine."""
    return f"(CAST(pmod(hash({key}, {stream}), 100000) AS DOUBLE) / 100000)"


def cached(frame: Any) -> Any:
    frame.cache().count()
    return frame


def vectors(rows: int, entry: Callable[[int], str], label: str) -> Any:
    table = spark.range(0, rows, 1, 2).selectExpr("id", *(f"{entry(n)} AS {name}" for n, name in enumerate(COLUMNS)))
    assembler = VectorAssembler(inputCols=COLUMNS, outputCol="features")
    return cached(assembler.transform(table).selectExpr("features", f"CAST({label} AS DOUBLE) AS label"))


def report(name: str, estimator: Any, data: Any, quality: Callable[[Any], str]) -> None:
    """The better of two fits, so that both engines have compiled their code."""
    times = []
    for _ in range(2):
        start = time.perf_counter()
        model = estimator.fit(data)
        times.append(time.perf_counter() - start)
    print(name, round(min(times), 3), quality(model))
    data.unpersist()


def loss(model: Any) -> str:
    return f"{model.summary.objectiveHistory[-1]:.4f}"


label = f"x0 + x1 - 2 * x2 + x3 * x4 + {noise(99)} > 0.8"
report("tiny", LogisticRegression(maxIter=10), vectors(200, noise, label), loss)
report("logistic", LogisticRegression(maxIter=30, regParam=0.001), vectors(ROWS, noise, label), loss)

points = vectors(ROWS, lambda n: f"{noise(n)} + {noise(n + 50, 'id % 25')} / 2", "0")
report("k-means", KMeans(k=10, maxIter=20, tol=0), points, lambda model: f"{model.summary.trainingCost / ROWS:.1f}")

cells = spark.range(0, RATINGS, 1, 2).selectExpr("id", "pmod(hash(id, 1), 20000) AS user", "pmod(hash(id, 2), 3000) AS item")
taste = " + ".join(f"{noise(n, 'user')} * {noise(n + 9, 'item')}" for n in range(5))
ratings = cached(cells.selectExpr("user", "item", f"2 * ({taste}) + {noise(3)} AS rating"))
rmse = RegressionEvaluator(labelCol="rating").evaluate
als = ALS(rank=10, maxIter=10, regParam=0.05, numUserBlocks=2, numItemBlocks=2)
report("als", als, ratings, lambda model: f"{rmse(model.transform(ratings)):.2f}")

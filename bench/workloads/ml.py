"""Times the fits that ml.mjs lists. It runs unchanged on Spark, and ml.ts is its twin."""

import json
import sys
from functools import partial
from typing import Any

from pyspark.ml import (
    Pipeline,
    classification,
    clustering,
    evaluation,
    feature,
    fpm,
    recommendation,
    regression,
    tuning,
)
from pyspark.ml.functions import vector_to_array
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.functions import expr, when
from timing import SIZE, is_wanted, time

spark = SparkSession.builder.config("spark.sql.shuffle.partitions", 2).getOrCreate()
MODULES = (classification, clustering, evaluation, feature, fpm, recommendation, regression, tuning)
SUITE = json.loads(sys.argv[3])


def make(name: str, params: dict[str, Any]) -> Any:
    stage = next(vars(each)[name] for each in MODULES if name in vars(each))()
    for param, value in params.items():
        if isinstance(value, dict) and "grid" in value:
            varied, values = value["grid"]
            value = [{stage.getEstimator().getParam(varied): each} for each in values]
        stage.set(stage.getParam(param), make(*value["stage"]) if isinstance(value, dict) else value)
    return stage


def apply(stages: list[Any], table: DataFrame) -> DataFrame:
    return Pipeline(stages=stages).fit(table).transform(table)


def fit(table: DataFrame, name: str, params: dict[str, Any], quality: str, method: str | None = None) -> float:
    stage = make(name.partition("-")[0], params)
    result = getattr(stage, method)(table) if method else apply([stage], table)
    if "entries" in quality:
        result = result.withColumn("entries", when(expr("id % 999 = 0"), vector_to_array(result["output"])))
    result.createOrReplaceTempView("result")
    return spark.sql(quality).collect()[0][0]


def cached(listed: dict[str, Any], size: int) -> DataFrame:
    rows = spark.sql(listed["query"].replace("SIZE", str(size)))
    table = apply([make(*each) for each in listed["stages"]], rows).cache()
    table.count()
    return table


for listed in SUITE["tables"]:
    if fits := [each for each in listed["fits"] if is_wanted(each[0])]:
        table, small = cached(listed, SIZE), SUITE["warmUp"] and cached(listed, SUITE["warmUp"])
        for each in fits:
            time(each[0], partial(fit, table, *each), partial(fit, small, *each) if small else None)
        spark.catalog.clearCache()

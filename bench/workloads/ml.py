"""Times the fits that ml.mjs lists. It runs unchanged on Spark, and ml.ts is its twin."""

import json
import sys
from functools import partial
from typing import Any

from pyspark.ml import Pipeline, classification, clustering, feature, recommendation, regression
from pyspark.sql import DataFrame, SparkSession
from timing import SIZE, is_wanted, time

spark = SparkSession.builder.config("spark.sql.shuffle.partitions", 2).getOrCreate()
MODULES = (classification, clustering, feature, recommendation, regression)


def apply(stages: list[Any], table: DataFrame) -> DataFrame:
    made = [next(vars(each)[name] for each in MODULES if name in vars(each))(**params) for name, params in stages]
    return Pipeline(stages=made).fit(table).transform(table)


def fit(table: DataFrame, name: str, params: dict[str, Any], quality: str) -> float:
    apply([(name.partition("-")[0], params)], table).createOrReplaceTempView("result")
    return spark.sql(quality).collect()[0][0]


for listed in json.loads(sys.argv[3]):
    if fits := [each for each in listed["fits"] if is_wanted(each[0])]:
        table = apply(listed["stages"], spark.sql(listed["query"].replace("SIZE", str(SIZE)))).cache()
        table.count()
        for each in fits:
            time(each[0], partial(fit, table, *each))
        table.unpersist()

"""Times pandas functions and conversions, with Arrow. It runs unchanged on Spark, and needs pandas and pyarrow."""

import pandas as pd
from pyspark.sql import SparkSession
from pyspark.sql import functions as F
from timing import SIZE, time

spark = SparkSession.builder.config("spark.sql.execution.arrow.pyspark.enabled", True).getOrCreate()
spark.conf.set("spark.sql.shuffle.partitions", 4)
rows = spark.range(0, SIZE, 1, 4).selectExpr(
    "id", "id % 500 AS shop", "id / 7 AS price", "concat('item ', id % 9999) AS item"
)
local = rows.toPandas()


@F.pandas_udf("double")
def taxed(price: pd.Series) -> pd.Series:
    return price * 1.2


@F.pandas_udf("string")
def loud(item: pd.Series) -> pd.Series:
    return item.str.upper()


@F.pandas_udf("double")
def middle(price: pd.Series) -> float:
    return price.median()


def centred(group: pd.DataFrame) -> pd.DataFrame:
    return group.assign(price=(group.price - group.price.mean()).abs())


time("toPandas", lambda: rows.toPandas().price.sum())
time("createDataFrame", lambda: spark.createDataFrame(local).agg(F.sum("price")).first()[0])
time("udf-numbers", lambda: rows.agg(F.sum(taxed("price"))).first()[0])
time("udf-strings", lambda: rows.agg(F.sum(F.length(loud("item")))).first()[0])
time("udf-aggregate", lambda: rows.groupBy("shop").agg(middle("price").alias("m")).agg(F.sum("m")).first()[0])
time("applyInPandas", lambda: rows.groupBy("shop").applyInPandas(centred, rows.schema).agg(F.sum("price")).first()[0])
time("mapInPandas", lambda: rows.mapInPandas(lambda parts: (p[p.shop < 250] for p in parts), rows.schema).count())

# compare: output
# The older spellings of pandas UDFs, keys that are expressions, whole-partition windows, and what is an error.
import warnings
from typing import Iterator
import pandas as pd
from pyspark.errors import PythonException
from pyspark.sql import SparkSession, Window, functions as F
from pyspark.sql.functions import PandasUDFType, pandas_udf

warnings.simplefilter("ignore")  # PySpark warns about the version of pandas
spark = SparkSession.builder.config("spark.sql.shuffle.partitions", 3).getOrCreate()
laps = spark.range(0, 12, 1, 2).select("id", (F.col("id") % 3).alias("lane"), (F.col("id") * 1.5).alias("secs"))


@pandas_udf("id long, lane long, secs double", PandasUDFType.GROUPED_MAP)
def centred(frame):
    return frame.assign(secs=frame.secs - frame.secs.mean())


@pandas_udf("double", PandasUDFType.GROUPED_AGG)
def weighted(secs, weights):
    return (secs * weights).sum() / weights.sum()


@pandas_udf(returnType="array<long>")
def ids(id: "pd.Series") -> list:
    return sorted(id)


@pandas_udf("long")
def all_at_once(batches: Iterator[pd.Series]) -> Iterator[pd.Series]:
    yield pd.concat(list(batches)).cumsum()


@pandas_udf("long")
def too_few(batches: Iterator[pd.Series]) -> Iterator[pd.Series]:
    yield next(batches)


laps.groupBy("lane").apply(centred).filter("id < 4").orderBy("id").show()
laps.groupBy("lane").agg(weighted("secs", "id"), ids("id")).orderBy("lane").show()
laps.select("id", weighted("secs", "id").over(Window.partitionBy("lane"))).orderBy("id").show(3, False)
print(laps.groupBy(laps.id > 4).applyInPandas(lambda key, f: pd.DataFrame([(*key, f.shape[1])]), "late boolean, width int").orderBy("late").collect())
print(laps.groupBy().applyInPandas(lambda f: f.tail(1), laps.schema).collect())
print(laps.groupBy("lane").applyInPandas(lambda f: pd.DataFrame(), laps.schema).count())
print(laps.groupBy("lane").applyInArrow(lambda table: table.slice(0, 1), laps.schema).orderBy("id").select("id").collect())
both = laps.groupBy(laps.lane).cogroup(laps.filter("lane > 0").groupBy(laps.lane))
print(both.applyInPandas(lambda a, b: pd.DataFrame({"a": [len(a)], "b": [len(b)]}), "a int, b int").orderBy("b").collect())
spark.udf.register("weighted", weighted)
laps.createOrReplaceTempView("laps")
spark.sql("SELECT lane, round(weighted(secs, id), 2) AS w FROM laps GROUP BY lane ORDER BY lane").show()
spark.conf.set("spark.sql.execution.arrow.maxRecordsPerBatch", 4)
double = pandas_udf(lambda n: n * 2, "long")
print([tuple(row) for row in laps.filter(double("id") > 2).select(all_at_once("id"), double(double("id"))).collect()])
print(laps.mapInPandas(lambda frames: frames, "id long").columns, laps.mapInPandas(lambda frames: frames, "id long").count())
for column in (too_few("id"), pandas_udf(lambda n: n / 7, "long")("id"), pandas_udf(lambda n: 1, "long")("id"), pandas_udf(lambda n: n, "string")("id")):
    try:
        print(laps.select(column).collect()[1])
    except PythonException:
        print("refused")

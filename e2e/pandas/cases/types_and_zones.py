# compare: output
# Every type through pandas and Arrow and back, in a session whose time zone is not the machine's.
import warnings
from datetime import date, datetime, timedelta, timezone
from decimal import Decimal
from zoneinfo import ZoneInfo
import numpy as np
import pandas as pd
import pyarrow as pa
from pyspark.ml.linalg import Vectors
from pyspark.sql import Row, SparkSession, functions as F

warnings.simplefilter("ignore")  # PySpark warns about the version of pandas
spark = SparkSession.builder.config("spark.sql.shuffle.partitions", 2).getOrCreate()
spark.conf.set("spark.sql.session.timeZone", "America/New_York")
noon = datetime(2024, 7, 1, 12, tzinfo=timezone.utc)
tides = spark.createDataFrame([
    (1, 2**62, "a\0b", b"\x01", noon, timedelta(hours=5), Decimal("1.50"), [noon, None], {"x": 1}, Row(n=1, at=noon), [[1.5], []], date(2024, 1, 2), True),
    (None,) * 13,
], "b byte, big long, s string, raw binary, at timestamp, gap interval day to second, d decimal(4,2), ats array<timestamp>, "
   "m map<string,int>, st struct<n:int,at:timestamp>, aa array<array<double>>, day date, ok boolean").coalesce(1)

for arrow in (False, True):
    spark.conf.set("spark.sql.execution.arrow.pyspark.enabled", arrow)
    frame = tides.toPandas()
    for name in frame:
        print(arrow, name, frame[name].dtype, [repr(value) for value in frame[name]])
    given = pd.DataFrame({
        "naive": pd.to_datetime(["2024-03-10 01:30", "2024-11-03 01:30"]),
        "aware": pd.Series([datetime(2024, 1, 1, tzinfo=ZoneInfo("Asia/Tokyo"))] * 2),
        "gap": pd.to_timedelta([1, 90], unit="s"),
        "kind": pd.Categorical(["ebb", "flood"]),
        "text": ["x", None],
        "half": np.array([0.5, 2], dtype="float32"),
    })
    made = spark.createDataFrame(given)
    print(made.dtypes)
    made.show(truncate=False)
    spark.createDataFrame(given[["naive"]], "at timestamp").show()
    print(spark.createDataFrame(pd.DataFrame({"n": []}), "n int").count())

table = tides.toArrow()
print(table.schema.types, table.to_pylist()[0]["at"].isoformat())
spark.createDataFrame(table).show(truncate=False)
spark.createDataFrame(pa.table({"at": [datetime(2024, 1, 1, 9)], "n": [1]})).show()
tides.mapInPandas(lambda frames: frames, tides.schema).show(truncate=False)
tides.mapInArrow(lambda batches: batches, tides.schema).show(truncate=False)
hour = F.pandas_udf(lambda at: at.dt.hour, "int")
later = F.pandas_udf(lambda at: at + pd.Timedelta(days=1), "timestamp")
tides.select(hour("at"), later("at"), F.udf(lambda b: b, "int")("b"), F.pandas_udf(lambda st: st["n"], "int")("st")).show()
dense = Vectors.dense(1, 2)
dense.toArray()[0] = 7
print(dense, dense / 0, 1 - dense, repr(dense.values * 2), type(np.ones(2) + dense).__name__)

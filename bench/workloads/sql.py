"""Times each family of SQL operators and each file format. It runs unchanged on Spark, and sql.ts is its twin.

Its third argument is the text of sql.sql.
"""

import re
import sys
from itertools import count

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.functions import udf
from timing import SIZE, is_wanted, time

spark = SparkSession.builder.getOrCreate()
KEYS = SIZE // 10
WIDE_COLUMNS = ", ".join(f"id * {n + 1} % 1009 as c{n}" for n in range(100))
saves = count()


def cache(table: DataFrame) -> int:
    rows = table.cache().count() + table.where("price < 50").count()
    table.unpersist(True)
    return rows


def save(table: DataFrame, form: str) -> str:
    path = f"{form}-{next(saves):03}"
    table.write.format(form).option("header", True).save(path)
    return path


def time_format(table: DataFrame, form: str) -> None:
    time(f"write-{form}", lambda: len(save(table, form)))
    if not any(is_wanted(f"{verb}-{form}") for verb in ("read", "infer")):
        return
    path = save(table, form)
    total = "sum(length(value))" if form == "text" else "sum(length(customer) + price + key)"
    reader = spark.read.format(form).option("header", True)
    if form in ("csv", "json"):
        time(f"infer-{form}", lambda: len(reader.load(path, inferSchema=True).columns))
    time(f"read-{form}", lambda: reader.load(path, schema=table.schema).selectExpr(total).collect()[0][0])


spark.udf.register("triple", udf(lambda n: n * 3, "long"))
script = sys.argv[3].replace("SIZE", str(SIZE)).replace("KEYS", str(KEYS)).replace("WIDE_COLUMNS", WIDE_COLUMNS)
for statement in script.split(";"):
    if timed := re.fullmatch(r"\s*([\w-]+): (.*)\s*", statement):
        time(timed[1], lambda text=timed[2]: spark.sql(text).collect()[0][0])
    else:
        spark.sql(statement)

sales = spark.table("sales")
tenth = sales.where("id % 10 = 0")
rows = [(n, f"customer-{n}", n / 4) for n in range(KEYS)]
time("cache", lambda: cache(sales))
time("collect", lambda: len(tenth.collect()))
time("to-rdd", lambda: tenth.rdd.map(lambda row: row.key).sum())
time("from-list", lambda: spark.createDataFrame(rows, ["key", "customer", "price"]).where("price > 9").count())
time("from-rdd", lambda: spark.sparkContext.range(KEYS).map(lambda n: (n, str(n))).toDF("n long, s string").count())
for form in ("csv", "json", "parquet"):
    time_format(sales, form)
time_format(sales.selectExpr("customer as value"), "text")

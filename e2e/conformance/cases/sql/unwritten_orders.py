# What Spark decides for itself: the order of a dict's aggregates, and columns that are reached through distinct.
import random

from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.getOrCreate()

rng = random.Random(3)
names = [*"id price quantity Aa BB größe 名前 weight total_sales x y".split(), *(f"c{n}" for n in range(30))]
numbers = spark.range(3).select(*(F.col("id").alias(name) for name in names if name not in ("Aa", "BB")), F.lit(1).alias("Aa"), F.lit(2).alias("BB"))
for size in [2, 2, 3, 3, 4, 4, 5, 6, 9, 20, len(names)]:
    print(numbers.agg(dict.fromkeys(rng.sample(names, size), "max")).columns)
print(numbers.groupBy("x").agg({"id": "avg", "*": "count", "BB": "sum", "Aa": "min"}).columns)
print(numbers.select(F.array_agg("id")).columns)

birds = spark.createDataFrame([("wren", 9), ("crow", 500), ("wren", 9), ("tit", 11)], "name string, grams int")
kinds = birds.select("name").distinct()
print(kinds.orderBy(F.desc("grams")).collect())
print(birds.select("name").dropDuplicates(["name"]).filter(birds.grams > 10).orderBy("name").collect())
print(birds.groupBy("name").count().distinct().orderBy("count", "name").collect())
birds.createOrReplaceTempView("birds")
for attempt in [lambda: spark.sql("select distinct name from birds order by grams"), lambda: kinds.select("grams"), lambda: kinds.select(birds.grams)]:
    try:
        print(attempt().columns)
    except Exception as error:
        print(type(error).__name__)

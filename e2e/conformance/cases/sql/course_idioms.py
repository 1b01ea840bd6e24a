# compare: output
# Ways of writing things that courses use, and the mistakes that students make.
import logging
from collections import namedtuple
from pyspark import SparkContext
from pyspark.sql import Row, SQLContext, Window
from pyspark.sql.functions import *
from pyspark.sql.types import *

sc = SparkContext.getOrCreate()
context = SQLContext(sc)
logging.disable()
Sale = namedtuple("Sale", "shop item units price day")
sales = context.createDataFrame([Sale("a", "tea", 2, 1.5, "2024-01-03"), Sale("a", "jam", None, 4.0, "2024-02-01"),
                                 Sale("b", "tea", 5, 1.25, "2024-02-11"), Sale("c", None, 1, None, None)])
shops = sc.parallelize([Row(shop="a", town="Ely"), Row(shop="b", town="Rye"), Row(shop="d", town="Ely")]).toDF()
open("marks.csv", "w").write('Name,Test 1,Final.Mark,when\nAda, 7,1.0,2024-01-01\nBo,x,,2024-01-02 10:00\n"C, D",99999999999999999999,NaN,\n')
open("ints.csv", "w").write("1, 2\n+3,4\n")

for label, make in {
    "nulls a column": lambda: sales.select([count(when(col(c).isNull(), c)).alias(c) for c in sales.columns]),
    "isnan of text": lambda: sales.select(count(when(isnan("shop"), 1))),
    "renamed aggregate": lambda: sales.groupBy("shop").sum("units").withColumnRenamed("sum(units)", "n").sort(desc("n")),
    "by generated name": lambda: sales.groupBy("shop").agg(avg("price")).filter(col("avg(price)") > 2),
    "count column": lambda: sales.groupBy("item").count().filter("count > 1"),
    "key expression": lambda: sales.groupBy(month(to_date("day")).alias("m")).agg(round(sum(sales.units * sales.price), 2)).orderBy("m"),
    "key twice": lambda: sales.groupBy("shop").agg(col("shop"), max("units")).orderBy("max(units)"),
    "join then drop": lambda: sales.join(shops, sales.shop == shops.shop, "left").drop(shops.shop).orderBy("shop", "item"),
    "three joins": lambda: sales.join(shops, "shop").join(sales.groupBy("item").agg(min("price").alias("low")), "item").orderBy("day"),
    "top of each": lambda: sales.withColumn("r", rank().over(Window.partitionBy("item").orderBy(col("price").desc()))).where("r = 1").drop("r").orderBy("shop", "item"),
    "share": lambda: sales.select((col("units") / sum("units").over(Window.partitionBy())).alias("s")),
    "words": lambda: sales.select(explode(split("day", "-")).alias("w")).groupBy("w").count().orderBy(desc("count"), "w").limit(2),
    "two generators": lambda: sales.limit(1).select(explode(array(lit(1), lit(2))), explode(split("shop", ""))),
    "plus on text": lambda: sales.select(sales.shop + sales.item),
    "text against a date": lambda: sales.filter(to_date("day") >= "2024-02-01").select("item"),
    "fill then cast": lambda: sales.fillna(0).withColumn("price", col("price").cast(IntegerType())).select("units", "price"),
    "dedupe and sort": lambda: sales.dropDuplicates(["shop"]).select(sales.shop).sort(sales.shop.desc()),
    "collect_set": lambda: sales.groupBy().agg(size(collect_set("item")), first("units", ignorenulls=True)),
    "pivot with fill": lambda: sales.groupBy("shop").pivot("item").agg(first("price")).na.fill(0).orderBy("shop"),
    "udf in when": lambda: sales.select(when(col("units") > 1, udf(lambda n: (n or 0) * 2, LongType())("units")).otherwise(-1).alias("x")),
    "filter of a window": lambda: sales.filter(row_number().over(Window.orderBy("day")) == 1),
    "unordered rank": lambda: sales.select(rank().over(Window.partitionBy("shop"))),
    "sum of text": lambda: sales.groupBy().sum("shop"),
    "empty": lambda: context.createDataFrame(sc.emptyRDD(), StructType([StructField("a", IntegerType())])).agg(count("*"), max("a")),
    "odd names": lambda: context.read.csv("marks.csv", header=True, inferSchema=True).select("`Test 1`", "`Final.Mark`", "when"),
    "dotted name": lambda: context.read.csv("marks.csv", header=True).select("Final.Mark"),
    "spaces in integers": lambda: context.read.csv("ints.csv", "a int, b int"),
    "spaces inferred": lambda: context.read.csv("ints.csv", inferSchema=True),
    "described": lambda: sales.describe("units", "day"),
    "ids": lambda: sales.rdd.zipWithIndex().map(lambda pair: (pair[1], *pair[0][:2])).toDF(["i", "shop", "item"]),
    "nested row": lambda: sales.select(struct("shop", "units").alias("s")).select("s", col("s").units, "s.shop", col("s")["shop"]).limit(1),
}.items():
    try:
        result = make()
        print(label, result.dtypes, [tuple(row) for row in result.collect()])
    except Exception as error:
        print(label, "->", type(error).__name__)

from pyspark.sql import Observation, SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.getOrCreate()


def attempt(label, work):
    try:
        print(label, work())
    except Exception as error:
        print(label, "fails:", error.getCondition())


numbers = spark.range(0, 100, 1, 4)


def observed(action, *metrics):
    observation = Observation()
    action(numbers.observe(observation, *(metrics or [F.count("*").alias("rows"), F.sum("id")])))
    return observation.get


def count(frame):
    return frame.count()


attempt("count", lambda: observed(count))
attempt("filtered later", lambda: observed(lambda df: df.filter("id < 5").collect()))
attempt("twice", lambda: observed(lambda df: (df.count(), df.collect())))
attempt("grouped", lambda: observed(lambda df: df.groupBy(F.col("id") % 3).count().collect()))
attempt("sorted", lambda: observed(lambda df: df.orderBy(F.desc("id")).collect()))
attempt("joined", lambda: observed(lambda df: df.join(df, "id").count()))
attempt("written", lambda: observed(lambda df: df.write.format("noop").mode("overwrite").save()))
attempt("taken", lambda: observed(lambda df: df.take(3)))
attempt("cached", lambda: observed(lambda df: df.cache().count()))
attempt("computed", lambda: observed(count, (F.max("id") - F.min("id")).alias("span"), F.avg("id"), F.lit("x")))
attempt("constant", lambda: observed(count, F.lit(1).alias("one")))
attempt("by a udf", lambda: observed(count, F.sum(F.expr("if(id % 2 = 0, 1, 0)")).alias("even")))
attempt("distinct", lambda: observed(count, F.count_distinct("id")))
attempt("plain", lambda: observed(count, F.col("id")))
attempt("window", lambda: observed(count, F.expr("sum(id) OVER ()")))
attempt("random", lambda: observed(count, F.rand()))
attempt("none", lambda: numbers.observe(Observation()))
attempt("by name", lambda: numbers.observe("metrics", F.count("*")).count())
attempt("unused", lambda: Observation().get)
once = Observation("once")
attempt("reused", lambda: numbers.observe(once, F.count("*")).observe(once, F.count("*")))

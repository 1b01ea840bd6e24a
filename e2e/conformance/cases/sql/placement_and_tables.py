# compare: output
# Row order, hash placement, seeded draws, subqueries, stored tables and checkpoints.
import logging
from datetime import date, datetime
from decimal import Decimal
from pyspark.sql import SparkSession, Window, functions as F

spark = SparkSession.builder.getOrCreate()
logging.disable()


def attempt(label, make):
    try:
        result = make()
        print(label, result.columns, [tuple(row) for row in result.collect()])
    except Exception as error:
        print(label, "->", error.getCondition() if hasattr(error, "getCondition") else repr(error))


staff = spark.createDataFrame([(i, "n" + str(i), i % 3 or None, "abc"[i % 3], i * 1.5) for i in range(1, 10)], "id int, name string, boss int, team string, pay double")
staff.createOrReplaceTempView("staff")
attempt("group order", lambda: staff.groupBy("team").count())
attempt("distinct order", lambda: staff.select("boss", "team").distinct())
attempt("join order", lambda: staff.join(staff.select(F.col("id").alias("boss"), F.col("name").alias("b")), "boss", "full").select("id", "b"))
attempt("placement", lambda: staff.repartition(5, "name", "pay").select("id", F.spark_partition_id()))
attempt("ranges", lambda: staff.repartitionByRange(3, "pay").select("id", F.spark_partition_id()))
attempt("sample", lambda: staff.sample(0.5, 7).select("id"))
attempt("split", lambda: staff.randomSplit([0.7, 0.3], 42)[1].select("id"))
attempt("window order", lambda: staff.select("id", F.sum("pay").over(Window.partitionBy("team").orderBy(F.desc("id")))))
attempt("filter by aggregate", lambda: staff.groupBy("team").agg(F.sum("pay").alias("s")).filter(F.sum("pay") > 20).orderBy("team"))
attempt("alias in a call", lambda: staff.agg(F.round(F.avg("pay").alias("m"), 1), F.sum(F.col("id").cast("long"))))
attempt("cast of a text", lambda: staff.select(F.col("id").cast("string").cast("int"), F.lit(Decimal("1.50")), F.lit(date(2020, 1, 2))).limit(1))
attempt("count of a star", lambda: staff.select(F.count("*"), F.countDistinct("team", "boss"), F.countDistinct("id")))
for text in [
    "SELECT team, count(*) FROM staff GROUP BY team ORDER BY count(*) DESC, max(pay)",
    "SELECT id % 2, sum(pay) FROM staff GROUP BY id % 2 ORDER BY id % 2",
    "SELECT team, sum(pay) pay FROM staff GROUP BY team HAVING pay > 20 ORDER BY pay",
    "SELECT team, sum(pay), rank() OVER (ORDER BY sum(pay) DESC) r, sum(sum(pay)) OVER () t FROM staff GROUP BY team ORDER BY r",
    "SELECT DISTINCT upper(team) FROM staff ORDER BY upper(team) DESC",
    "SELECT s.name, b.name FROM staff s JOIN staff b ON s.boss = b.id ORDER BY s.id LIMIT 2",
    "SELECT id FROM staff s WHERE 2 > (SELECT count(*) FROM staff t WHERE t.pay > s.pay) ORDER BY 1",
    "SELECT id, id IN (SELECT boss FROM staff) FROM staff WHERE id < 4 ORDER BY 1",
    "SELECT -id, - -1, +id, id BETWEEN 1 AND 2, id != 2, id IN (1, 2), DATE '2020-01-01', 1 / 2, 'a' || id FROM staff WHERE id = 1",
    "SELECT * EXCEPT (name, pay) FROM staff ORDER BY ALL DESC LIMIT 1",
    "SELECT id FROM staff WHERE pay > ALL (SELECT 1)",
    "SELECT count(1), sum(pay) FROM staff WHERE false",
    "SELECT team, boss, count(*) FROM staff GROUP BY ROLLUP (team, boss) HAVING grouping(boss) = 1 ORDER BY team",
    "SELECT t.* FROM (VALUES (1, 'a'), (2.5, NULL)) t(x, y)",
    "CREATE TABLE pets (id INT, name STRING, kind STRING) USING parquet PARTITIONED BY (kind)",
    "INSERT INTO pets VALUES (1, 'Rex', 'dog'), (2, 'Mog', 'cat')",
    "INSERT INTO pets (kind, id) SELECT team, id FROM staff WHERE id = 3",
    "SELECT * FROM pets WHERE kind <> 'cat' ORDER BY id",
    "CREATE TABLE teams AS SELECT team, count(*) n FROM staff GROUP BY team",
    "SHOW TABLES",
    "SELECT sum(n) FROM default.teams",
    "DROP TABLE teams",
    "DROP TABLE pets",
]:
    attempt(text, lambda: spark.sql(text))

rich = spark.createDataFrame([(Decimal("123456789012345678901.25"), [1, None], {1: "a"}, (datetime(2020, 1, 2, 3), True), b"x", 3)],
                             "d decimal(30,2), a array<long>, m map<int,string>, s struct<t:timestamp,b:boolean>, y binary, t tinyint")
rich.write.parquet("out/rich")
attempt("Parquet", lambda: spark.read.parquet("out/rich"))
spark.sparkContext.setCheckpointDir("out/checkpoints")
attempt("checkpoint", lambda: staff.filter("id < 3").checkpoint().select("id"))
cached = staff.groupBy("team").count().cache()
attempt("cached on both sides", lambda: cached.alias("a").join(cached.alias("b"), "team").orderBy("team"))

# compare: output
# What the optimizer makes of subqueries, windows, pivots, limits and conditions, and what running a query changes.
import contextlib
import io
import re
from pyspark.sql import SparkSession, Window, functions as F

spark = (SparkSession.builder.config("spark.sql.shuffle.partitions", 4)
         .config("spark.sql.session.timeZone", "UTC")
         .config("spark.sql.maxMetadataStringLength", 1000).getOrCreate())


def plan(label, df, mode="simple"):
    """Prints the plan without its ids, paths and statistics."""
    with contextlib.redirect_stdout(io.StringIO()) as out:
        df.explain(mode)
    text = re.sub(r"#\d+L?|,? \[(plan_)?id=#?\d+\]|\*\(\d+\) |(?<=QueryStage) \d+", "", out.getvalue())
    text = re.sub(r" Batched: .*?(?= PartitionFilters)|, ReadSchema.*|Location: .*", "", text)
    print(f"# {label}", *(line.rstrip() for line in text.splitlines() if line.strip()), sep="\n")


def ran(df):
    print(len(df.collect()), "rows")
    return df


rows = spark.createDataFrame([(n, f"n{n}", n % 5 if n % 11 else None, 1000.0 + n * 7 % 90, 2020 + n % 3) for n in range(3000)],
                             "id long, name string, dept int, pay double, year int").coalesce(1)
rows.write.parquet("staff")
rows.write.partitionBy("year").parquet("by_year")
spark.createDataFrame([(n, f"d{n}", 2020 + n % 3) for n in range(6)], "dept int, title string, since int").coalesce(1).write.parquet("depts")
staff, depts, by_year = (spark.read.parquet(name) for name in ["staff", "depts", "by_year"])
staff.createOrReplaceTempView("staff")
depts.createOrReplaceTempView("depts")
by_pay = Window.partitionBy("dept").orderBy(F.desc("pay"))

for label, text in {
    "NOT IN": "SELECT name FROM staff WHERE dept NOT IN (SELECT dept FROM depts)",
    "IN holds for an equal key": "SELECT name FROM staff s, depts d WHERE s.dept = d.dept AND d.dept IN (SELECT since FROM depts)",
    "a value that is pushed to the scan": "SELECT name FROM staff WHERE pay > (SELECT avg(pay) FROM staff)",
    "a correlated value": "SELECT name FROM staff a WHERE pay > (SELECT 2 * avg(pay) FROM staff b WHERE a.dept = b.dept)",
    "a correlated count": "SELECT name, (SELECT count(*) FROM depts d WHERE d.dept = s.dept) n FROM staff s",
    "joins in a new order": "SELECT name, a.title, b.title FROM staff s, depts b, depts a WHERE s.dept = a.dept AND a.since = b.since",
    "HAVING of another aggregate": "SELECT dept, count(*) n FROM staff GROUP BY dept HAVING avg(pay) > 1010",
    "small decimals": "SELECT sum(CAST(pay AS decimal(7, 2))), avg(CAST(pay AS decimal(7, 2))) FROM staff",
    "a window's inputs": "SELECT name, sum(pay * 2) OVER (PARTITION BY dept + 1 ORDER BY id) t FROM staff",
    "a rank of totals": "SELECT dept, sum(pay) s, rank() OVER (ORDER BY sum(pay) DESC) r FROM staff GROUP BY dept",
    "no table": "SELECT 1 + 1 AS two",
    "a rebalance": "SELECT /*+ REBALANCE(dept) */ * FROM depts",
    "constants": "SELECT id + 1 + 2 AS x FROM staff WHERE dept IN (1) AND year = dept + 2019 AND CAST(year AS bigint) > 5",
    "a choice that is compared": "SELECT id FROM staff WHERE CASE WHEN pay > 1050 THEN 'high' ELSE 'low' END = 'high'",
}.items():
    plan(label, spark.sql(text))

plan("two windows become one", staff.withColumn("a", F.rank().over(by_pay)).withColumn("b", F.dense_rank().over(by_pay)))
plan("two windows share a shuffle", staff.withColumn("a", F.sum("pay").over(Window.partitionBy("dept", "year")))
     .withColumn("b", F.max("pay").over(Window.partitionBy("dept"))).select("id", "a", "b"))
plan("the first row numbers", ran(staff.withColumn("n", F.row_number().over(Window.orderBy("id"))).filter("n <= 5")).select("*"))
plan("a pivot", staff.groupBy("dept").pivot("year", [2020, 2021]).sum("pay"))
plan("a limit above an outer join", staff.join(depts, "dept", "left").limit(5))
plan("a key that is a double", staff.select("pay").distinct())
plan("a union of scans", staff.select("dept").union(depts.select("dept")))
plan("folders chosen by a join", by_year.join(depts.filter("title = 'd1'"), by_year.year == depts.since).select("name"))
plan("buffers", staff.groupBy("dept").agg(F.avg("pay"), F.count("id")), "formatted")
plan("a view and a cast", spark.sql("SELECT dept, count(*) AS n FROM staff WHERE pay > 1010 GROUP BY dept"), "extended")

spark.range(4).selectExpr("id > 1 AS ok", "id > 2 AS late").coalesce(1).write.parquet("flags")
events = spark.createDataFrame([], "n int, s string, d date, ts timestamp, a array<int>, b boolean, x double")
for calls in [
    "trim(s); ltrim(s); trim(BOTH 'x' FROM s); left(s, 2); split_part(s, ',', 1); levenshtein(s, 'a'); regexp_like(s, 'a')",
    "md5(s); sha2(s, 256); hash(n); xxhash64(s); pow(x, 2); try_divide(n, 2); try_cast(s AS int); nanvl(x, 0)",
    "to_date(s, 'yyyy'); to_timestamp(s); to_timestamp(s, 'yyyy'); unix_timestamp(ts); unix_timestamp(s, 'yyyy')",
    "hour(ts); date_format(d, 'E'); date_trunc('month', ts); from_unixtime(n); months_between(d, ts); next_day(d, 'Mon'); ts - ts",
    "struct(n, s); element_at(a, 1); try_element_at(a, 2); array_size(a); array_join(a, ','); transform(a, v -> v + n)",
    "median(x); mode(n); any_value(n); count_if(b); sum(n) FILTER (WHERE b)",
]:
    plan(calls, events.selectExpr(*(f"{call} AS c{at}" for at, call in enumerate(calls.split("; ")))))
plan("flags", events.where(F.col("b") == F.lit(False)).select(F.pow("x", 2), (F.col("b") == F.lit(True)).alias("c")))
plan("a rounded result that is kept", staff.groupBy("dept").agg(F.round(F.avg("pay"), 2).alias("m"), F.count("*").alias("n")).where("n > 5"))
plan("filled gaps", events.select("n", "x").na.fill(0))
plan("a flag in a scan", spark.read.parquet("flags").where("ok = true AND late = false"))
plan("a rank reads its order first", staff.select("name", F.rank().over(by_pay).alias("r")))

cube = rows.where("dept < 2").cube("dept", "year")
for label, df in {
    "sorted by the grouping id": cube.agg(F.grouping_id(), F.sum("pay")).orderBy(F.expr("grouping_id()").desc(), "dept", "year"),
    "sorted by a grouping bit": cube.agg(F.sum("pay")).orderBy(F.grouping("dept"), "year", "dept"),
    "one level of a cube": cube.agg(F.sum("pay")).where("grouping_id() = 1").orderBy("dept"),
}.items():
    plan(label, df)
    df.show()

plan("a subquery that has run", ran(spark.sql("SELECT name FROM staff WHERE pay > (SELECT avg(pay) FROM staff)")))
plan("an empty side of a join", ran(staff.join(depts.filter("since < 0"), "dept")))
plan("an empty side of an outer join", ran(staff.join(depts.filter("since < 0"), "dept", "left")))
counts = staff.groupBy("year").count().cache()
print(counts.count(), "rows in", counts.rdd.getNumPartitions(), "partitions")
plan("a filled cache", counts.filter("year > 2020"))
plan("cached columns in another order", ran(depts.cache().groupBy("since").max("dept")))

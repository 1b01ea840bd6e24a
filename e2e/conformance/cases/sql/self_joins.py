# Which columns a self-join accepts, and which side they then mean.
from pyspark.errors import AnalysisException
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.config("spark.sql.shuffle.partitions", 2).getOrCreate()
rows = [(1, "Ann", None, 10, 30), (2, "Bob", 1, 10, 40), (3, "Cy", 1, 20, 20), (4, "Di", 2, 30, 10)]
staff = spark.createDataFrame(rows, "id int, name string, boss int, dept int, pay int")
depts = spark.createDataFrame([(10, "Finance"), (20, "IT"), (40, "HR")], "dept int, title string")
juniors = staff.filter("id > 1")
a, b = staff.alias("a"), staff.alias("b")
top = staff.groupBy("dept").agg(F.max("pay").alias("most"))
bosses = staff.select(F.col("id").alias("boss_id"), F.col("name").alias("boss_name"))
placed = staff.join(depts, "dept")

for at, query in enumerate(
    [
        lambda: staff.join(juniors, staff.id == juniors.boss),
        lambda: staff.join(juniors, staff.id == juniors.id).select(F.count("*")),
        lambda: staff.join(juniors, staff.id == juniors.id).select(juniors.name),
        lambda: staff.join(juniors, "id").select(staff.id),
        lambda: staff.join(juniors, "id").filter(juniors.pay > 1),
        lambda: staff.join(staff, staff.id == 1).select(F.count("*")),
        lambda: a.join(b, a.id == b.boss),
        lambda: a.join(b, F.col("a.id") == F.col("b.boss")).select(a.name, "b.name"),
        lambda: staff.join(top, (staff.dept == top.dept) & (staff.pay == top.most)).select(staff.name, top.most),
        lambda: staff.join(top, staff.dept == top.dept).drop(top.dept),
        lambda: staff.join(top, "dept").filter(staff.pay == top.most).select(staff["*"]),
        lambda: top.join(staff, staff.pay == top.most).select("name"),
        lambda: top.join(staff, "dept").select(staff.name),
        lambda: staff.join(bosses, staff.boss == bosses.boss_id).select(staff.name, bosses.boss_name),
        lambda: staff.join(depts, staff.dept == depts.dept).select(staff["*"], depts.title),
        lambda: placed.select(depts["*"]),
        lambda: placed.join(depts, placed.dept == depts.dept).select("name"),
    ]
):
    try:
        result = query()
        print(at, result.columns, sorted(map(str, map(tuple, result.collect()))))
    except AnalysisException as error:
        print(at, "ambiguous" in str(error))

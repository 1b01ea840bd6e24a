# When listings, views and caches see a change, which writes are refused, and what sessions share.
import logging, os, re
from pyspark.sql import SparkSession
logging.disable(logging.CRITICAL)
spark = SparkSession.builder.getOrCreate()
c, A = spark.catalog, os.path.abspath
R = lambda n: spark.range(0, n, 1, 1)
def put(path, text):
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, "w") as file: file.write(text)
def tree(folder):
    paths = [f"{above}/{name}" for above, _, names in os.walk(folder) for name in names if not name.endswith(".crc")]
    return sorted(re.sub(r"-[0-9a-f-]{8,}(?=[-_.])", "-ID", path) for path in paths)
# A line is SQL, an expression after > or a statement after >>. In SQL, $ is the working folder.
for line in """
>put("e/a.csv","1\\n")
>R(2).write.parquet("f")
>>df=spark.read.parquet("f"); df.createOrReplaceTempView("fv")
>R(3).write.mode("append").parquet("f") or (df.count(), spark.table("fv").count())
REFRESH TABLE fv
>(df.count(), spark.table("fv").count())
>>df=spark.read.parquet("f").cache(); df.count()
>spark.read.parquet("f").storageLevel
>R(3).write.mode("append").parquet("f") or (df.count(), df.storageLevel)
>>df.unpersist(); df=spark.read.parquet("f")
>>R(2).write.parquet("f2"); df=spark.read.parquet("f2")
>R(3).write.mode("overwrite").parquet("f2") or df.collect()
>>R(2).write.saveAsTable("m"); df=spark.table("m"); d2=df.filter("id>=0").cache(); d2.count()
INSERT INTO m VALUES (5)
>(df.count(), d2.count(), d2.storageLevel)
CACHE TABLE m
INSERT INTO m VALUES (6)
>(c.isCached("m"), spark.table("m").count())
>R(1).write.mode("overwrite").saveAsTable("m") or (c.isCached("m"), spark.table("m").count(), d2.storageLevel)
>df.count()
>>x=R(7); x.createOrReplaceTempView("x"); c.cacheTable("x"); y=x.filter("id>1").cache()
>R(8).createOrReplaceTempView("x") or (x.storageLevel, y.storageLevel)
>>x=R(9).cache(); x.createOrReplaceTempView("x")
>(c.dropTempView("x"), x.storageLevel)
>R(2).createOrReplaceTempView("raw")
CREATE TEMP VIEW cl AS SELECT * FROM raw
>R(2).selectExpr("7 z","cast(id as int) id").createOrReplaceTempView("raw") or spark.table("cl").dtypes
>R(2).selectExpr("'s' id").createOrReplaceTempView("raw") or spark.table("cl").dtypes
>R(2).selectExpr("1 z").createOrReplaceTempView("raw") or spark.table("cl").dtypes
CREATE TEMP VIEW uf USING csv OPTIONS (path '$/e')
INSERT INTO uf VALUES ('9')
SELECT count(*) FROM uf
>R(1).write.bucketBy(2,"id").parquet("bk")
>R(1).write.sortBy("id").saveAsTable("bk")
>R(1).write.bucketBy(0,"id").saveAsTable("bk")
>R(1).write.bucketBy(2,"z").saveAsTable("bk")
>R(9).write.bucketBy(3,"id").sortBy("id").saveAsTable("bk") or tree("spark-warehouse/bk")
>R(1).selectExpr("null n","id").write.parquet("w1")
>R(1).selectExpr("null n","id").write.csv("w2")
>R(1).selectExpr("null n","id").write.json("w3")
>R(1).selectExpr("binary('a') n").write.csv("w4")
>R(1).selectExpr("make_interval(1) n").write.json("w5")
>R(1).selectExpr("named_struct('a',1,'a',2) n").write.json("w6")
>R(1).select().write.parquet("w7")
>R(1).select().write.csv("w8")
>R(1).selectExpr("id","array(1) k").write.partitionBy("k").json("w9")
>R(1).write.partitionBy("z").json("w10")
>R(1).selectExpr("id","id k").write.partitionBy("k","k").json("w11")
>R(1).selectExpr("id","id").write.csv("w12")
>R(1).selectExpr("id","id").write.text("w13")
>R(1).selectExpr("id").write.text("w14")
>R(1).selectExpr("struct() s").write.parquet("w15")
>R(1).selectExpr("map(array(1),1) s").write.json("w16")
>R(1).write.mode("append").csv("e/a.csv")
>R(5).write.option("maxRecordsPerFile",2).csv("w17") or tree("w17")
>R(1).write.mode("zz").csv("w18")
CREATE DATABASE d COMMENT 'dc'
>put("spark-warehouse/d.db/x.txt","1")
CREATE TABLE d.t (a INT) USING csv
DROP DATABASE d
DROP DATABASE d CASCADE
>tree("spark-warehouse/d.db")
DROP DATABASE default
CREATE DATABASE global_temp
SET TIME ZONE 'Asia/Tokyo'
SET TIME ZONE INTERVAL '-08:30' HOUR TO MINUTE
SET TIME ZONE INTERVAL 10 HOURS
SET TIME ZONE 'zz'
UNCACHE TABLE IF EXISTS nope
>>s = spark.newSession(); s.conf.set("spark.sql.ansi.enabled", "false"); s.range(1).createOrReplaceTempView("own")
>(s.catalog.tableExists("m"), s.catalog.tableExists("raw"), c.tableExists("own"), s.sql("SELECT 1/0 x").first().x)
SELECT 1/0
>>R(3).createOrReplaceTempView("kept"); spark.table("kept").cache(); k = spark.table("kept"); spark.sql("SELECT * FROM {k}", k=k)
>c.isCached("kept")
CREATE VIEW over_m AS SELECT * FROM m WHERE id IN (SELECT id FROM m)
CACHE TABLE over_m
INSERT INTO m VALUES (40)
>(c.isCached("over_m"), spark.table("over_m").count())
>R(9).createOrReplaceTempView("m") or spark.table("over_m").count()
DROP VIEW m
>R(2).selectExpr("1 / (id - 1) id").write.mode("overwrite").saveAsTable("fails")
>(c.tableExists("fails"), tree("spark-warehouse/fails"))
CREATE TABLE fails USING json AS SELECT 1 / (id - 1) id FROM range(2)
>(c.tableExists("fails"), tree("spark-warehouse/fails"))
>R(4).selectExpr("id", "id % 2 k").write.partitionBy("k").saveAsTable("dyn")
SET spark.sql.sources.partitionOverwriteMode=dynamic
INSERT OVERWRITE dyn SELECT id + 10, k FROM dyn WHERE k = 1
SELECT * FROM dyn ORDER BY id
>R(1).selectExpr("id", "5 k").write.partitionBy("k").mode("overwrite").saveAsTable("dyn")
SELECT * FROM dyn ORDER BY id
>R(9).selectExpr("id % 4 k", "-id v").write.format("csv").bucketBy(2, "k").sortBy("v").saveAsTable("sorted")
>[open(f"spark-warehouse/sorted/{name}").read() for name in sorted(os.listdir("spark-warehouse/sorted")) if name.startswith("part")]
>c.createTable("made", source="json", schema=R(1).schema, description="d").count()
>c.getTable("made")
""".strip().split("\n"):
    try:
        if line.startswith(">>"): answer = exec(line[2:], globals())
        elif line.startswith(">"): answer = eval(line[1:], globals())
        else: answer = [tuple(row) for row in spark.sql(line.replace("$", os.getcwd().rstrip("/"))).collect()]
    except Exception:
        answer = "refused"
    print(line, "=>", answer)

import tempfile

from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.getOrCreate()


def attempt(label, work):
    try:
        print(label, work())
    except Exception as error:
        print(label, "fails:", error.getCondition())


def run(text):
    attempt(text, lambda: [tuple(row) for row in spark.sql(text).collect()])


run("CREATE TABLE codes (c CHAR(3), v VARCHAR(3), a ARRAY<CHAR(2)>, s STRUCT<x: VARCHAR(1)>) USING parquet")
run("DESCRIBE codes")
print(spark.table("codes").dtypes, [column.dataType for column in spark.catalog.listColumns("codes")])
run("INSERT INTO codes VALUES ('a', 'b', array('c', NULL), struct('d')), (NULL, 'ab    ', NULL, NULL)")
run("INSERT INTO codes (c) VALUES ('abcd')")
run("INSERT INTO codes (v) VALUES (1234)")
run("INSERT INTO codes (a) VALUES (array('abc'))")
run("INSERT INTO codes VALUES (NULL, NULL, NULL, struct('ab'))")
run("INSERT INTO codes (c, v) VALUES ('😀😀😀 ', 'x ')")
run("SELECT * FROM codes ORDER BY v")
run("SELECT c = 'a', c = 'a    ', 'a' = c, c < 'a ', c IN ('a', 'z'), c = v, c LIKE 'a' FROM codes WHERE v = 'b'")
run("SELECT c <=> 'a', c != 'a', c BETWEEN 'a' AND 'a', c = lower('A'), a[0] = 'c' FROM codes WHERE v = 'b'")
run("SELECT d = 'a' FROM (SELECT c AS d FROM codes WHERE v = 'b')")
attempt("column", lambda: spark.table("codes").filter(F.col("c") == "a").count())
attempt("append", lambda: spark.table("codes").withColumn("v", F.lit("long")).write.insertInto("codes"))
run("CREATE TABLE copied USING parquet AS SELECT c, v AS w, concat(v) AS x FROM codes")
run("DESCRIBE copied")
run("INSERT INTO copied (w) VALUES ('abcd')")
run("CREATE TABLE alike LIKE codes")
run("INSERT INTO alike (v) VALUES ('abcd')")
run("ALTER TABLE alike ADD COLUMNS (m MAP<STRING, VARCHAR(1)>)")
run("INSERT INTO alike (m) VALUES (map('k', 'ab'))")
run("CREATE TABLE parts (n INT, p CHAR(2)) USING parquet PARTITIONED BY (p)")
run("INSERT INTO parts PARTITION (p = 'abc') VALUES (1)")
run("INSERT INTO parts PARTITION (p = 'a') VALUES (1)")
run("INSERT INTO parts VALUES (2, 'a')")
run("SELECT * FROM parts WHERE p = 'a' ORDER BY n")
run("SHOW PARTITIONS parts")
run("SELECT CAST('abcd' AS VARCHAR(2)), CAST('a' AS CHAR(2))")
run("CREATE TABLE unsized (v VARCHAR) USING parquet")
run("CREATE TABLE plain (s STRUCT<x: STRING>, a ARRAY<STRUCT<n: INT>>) USING parquet")
run("INSERT INTO plain VALUES (struct('d'), array(struct(1)))")
run("SELECT * FROM plain")
folder = tempfile.mkdtemp()
spark.sql("SELECT 'a' c, 'long' v").write.parquet(folder, "overwrite")
spark.sql(f"CREATE TABLE outside (c CHAR(2), v VARCHAR(1)) USING parquet LOCATION '{folder}'")
run("SELECT *, c = 'a' FROM outside")
run("INSERT INTO outside VALUES ('b', 'c')")
run("SELECT * FROM outside WHERE c IN ('a', 'b') ORDER BY c")
run("CREATE TABLE hive (n INT) STORED AS PARQUET")
run("CREATE TABLE hive STORED AS PARQUET AS SELECT 1 n")
run("CREATE TABLE hive (n INT) USING parquet STORED AS PARQUET")
for table in spark.catalog.listTables():
    spark.sql(f"DROP TABLE {table.name}")

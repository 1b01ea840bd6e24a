# What each statement does to a table, a stored view and a temporary one, and what partitions and locations mean.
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
CREATE TABLE t (a INT COMMENT 'ca', b STRING) USING csv COMMENT 'hi' TBLPROPERTIES ('k'='v')
INSERT INTO t VALUES (1,'x')
INSERT INTO t VALUES ('1','x')
INSERT INTO t VALUES (1.7,2)
INSERT INTO t VALUES (true,2)
INSERT INTO t SELECT '1','x'
INSERT INTO t VALUES (1)
INSERT INTO t VALUES (1,2,3)
INSERT INTO t (b) VALUES ('q')
INSERT INTO t (z) VALUES ('q')
INSERT INTO t (b,b) VALUES ('q','r')
INSERT INTO t BY NAME SELECT 'n' b, 5 a
INSERT OVERWRITE t SELECT * FROM t
SHOW TBLPROPERTIES t
SHOW PARTITIONS t
CREATE VIEW v AS SELECT * FROM t
CREATE VIEW v AS SELECT 1
CREATE OR REPLACE VIEW t AS SELECT 1
CREATE VIEW IF NOT EXISTS t AS SELECT 1
CREATE TABLE v (a INT) USING csv
CREATE OR REPLACE TABLE t (a INT) USING csv
CREATE TEMP VIEW tv AS SELECT 1 a
CREATE TEMP VIEW IF NOT EXISTS tv AS SELECT 1 a
CREATE TEMP TABLE tt AS SELECT 1 a
CREATE VIEW v2 AS SELECT * FROM tv
CREATE VIEW v3 AS SELECT a+1 FROM t
CREATE TEMP VIEW v4 AS SELECT 1 a, 2 a
CREATE OR REPLACE TEMP VIEW tv AS SELECT * FROM tv
CREATE GLOBAL TEMP VIEW g AS SELECT 1 a
SHOW TABLES
SHOW VIEWS
SHOW TABLES IN global_temp
SHOW TABLES IN nope
>c.listTables()
>c.listTables("global_temp")
>c.getTable("global_temp.g")
>c.getTable("nope")
>c.listCatalogs()
>c.listColumns("t")
>c.tableExists("spark_catalog.default.t")
DROP TABLE v
DROP VIEW t
DROP VIEW nope
DROP TABLE nope
DROP TABLE IF EXISTS nope.x
TRUNCATE TABLE v
TRUNCATE TABLE tv
INSERT INTO v VALUES (1,'a')
INSERT INTO tv VALUES (1)
>R(1).write.mode("overwrite").saveAsTable("v")
>R(1).write.mode("append").saveAsTable("v")
>R(1).write.mode("append").saveAsTable("t")
>R(1).write.format("csv").mode("append").saveAsTable("t")
>R(1).selectExpr("id a","'x' z").write.format("csv").mode("append").saveAsTable("t")
>R(1).selectExpr("'x' b","id a").write.format("csv").mode("append").saveAsTable("t")
>R(1).selectExpr("'x' b","id a").write.format("csv").partitionBy("b").mode("append").saveAsTable("t")
>R(1).selectExpr("'x' b","id a").write.partitionBy("b").insertInto("t")
>spark.table("t").write.mode("overwrite").saveAsTable("t")
>spark.table("t").write.mode("overwrite").insertInto("t")
ALTER TABLE t ADD COLUMNS (c DOUBLE, d INT COMMENT 'dd')
ALTER TABLE t ADD COLUMN a INT
ALTER TABLE t DROP COLUMN c
ALTER TABLE t RENAME COLUMN c TO e
ALTER TABLE t ALTER COLUMN a TYPE BIGINT
ALTER TABLE t ALTER COLUMN a COMMENT 'new'
ALTER TABLE t SET TBLPROPERTIES ('x'='1')
ALTER TABLE t UNSET TBLPROPERTIES ('nope')
ALTER TABLE tv ADD COLUMNS (z INT)
ALTER TABLE v ADD COLUMNS (z INT)
DESCRIBE t
DESCRIBE v
ALTER TABLE t RENAME TO v
ALTER TABLE t RENAME TO t2
ALTER VIEW t2 RENAME TO t3
SELECT * FROM v
ALTER VIEW v AS SELECT 2 z
ALTER VIEW tv RENAME TO tv2
ALTER TABLE tv2 RENAME TO tv
DROP TABLE tv
CREATE TABLE p (a INT, k STRING) USING parquet PARTITIONED BY (k)
CREATE TABLE p2 (a INT) USING parquet PARTITIONED BY (k INT)
CREATE TABLE p3 (a INT) USING parquet PARTITIONED BY (z)
CREATE TABLE p3 (a INT) USING parquet PARTITIONED BY (a)
CREATE TABLE p3 (a INT, A INT) USING parquet
CREATE TABLE p3 (a ARRAY<INT>) USING csv
CREATE TABLE p4 (a INT) USING parquet AS SELECT 1
CREATE TABLE p6 (a INT)
CREATE TABLE p7 USING parquet
CREATE EXTERNAL TABLE p8 (a INT) USING csv
CREATE TABLE p9 LIKE p
INSERT INTO p VALUES (1,'x'),(2,'y')
INSERT INTO p PARTITION (k='z') VALUES (3)
INSERT OVERWRITE p PARTITION (k='x') VALUES (4)
INSERT INTO p PARTITION (a=1) VALUES ('3')
SELECT * FROM p ORDER BY a
SHOW PARTITIONS p
DESCRIBE p
ALTER TABLE p DROP PARTITION (k='y')
ALTER TABLE p DROP PARTITION (k='y')
ALTER TABLE p ADD PARTITION (k='w')
ALTER TABLE p ADD PARTITION (k='w')
TRUNCATE TABLE p PARTITION (k='z')
SHOW PARTITIONS p
INSERT OVERWRITE p PARTITION (k) VALUES (5,'m')
SELECT * FROM p ORDER BY a
TRUNCATE TABLE p
SHOW PARTITIONS p
>R(2).selectExpr("id","id k").write.partitionBy("k").parquet("ep")
CREATE TABLE ep (id BIGINT, k INT) USING parquet PARTITIONED BY (k) LOCATION '$/ep'
SELECT count(*) FROM ep
INSERT OVERWRITE ep VALUES (7,7)
>tree("ep")
MSCK REPAIR TABLE ep
SELECT count(*) FROM ep
ALTER TABLE ep DROP PARTITION (k=7)
>tree("ep")
>R(2).selectExpr("id","id k").write.partitionBy("k").parquet("ep2")
CREATE TABLE ep2 USING parquet LOCATION '$/ep2'
SELECT count(*) FROM ep2
>put("e/a.csv","1\\n")
CREATE TABLE rel (a INT) USING csv LOCATION 'e'
SELECT count(*) FROM rel
CREATE TABLE rel2 (a INT) USING csv OPTIONS (path 'e')
SELECT count(*) FROM rel2
>R(1).write.option("path","relout").saveAsTable("rel3") or (tree("relout"), tree("spark-warehouse/relout"))
>c.createTable("rel4",path="e",source="csv").count()
CREATE TABLE e (a INT) USING csv LOCATION '$/e'
SELECT count(*) FROM e
>put("e/b.csv","2\\n")
SELECT count(*) FROM e
REFRESH TABLE e
SELECT count(*) FROM e
CREATE TABLE e2 USING csv LOCATION '$/e' AS SELECT 1
>R(1).write.format("csv").option("path",A("e")).saveAsTable("e3") or tree("e")
>put("spark-warehouse/left/x.txt","1")
>R(1).write.mode("overwrite").saveAsTable("left")
>R(1).write.mode("overwrite").saveAsTable("e") or (tree("e"), c.getTable("e").tableType)
""".strip().split("\n"):
    try:
        if line.startswith(">>"): answer = exec(line[2:], globals())
        elif line.startswith(">"): answer = eval(line[1:], globals())
        else: answer = [tuple(row) for row in spark.sql(line.replace("$", os.getcwd().rstrip("/"))).collect()]
    except Exception:
        answer = "refused"
    print(line, "=>", answer)

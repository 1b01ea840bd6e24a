# Codecs, Parquet's types, and fields that are matched by name.
import os
import re
import tempfile

from pyspark.sql import SparkSession

spark = SparkSession.builder.config("spark.sql.session.timeZone", "UTC").getOrCreate()
root = tempfile.mkdtemp()


def show(label, read):
    try:
        frame = read()
        print(label, frame.schema.simpleString(), sorted(row[0] for row in frame.selectExpr("string(struct(*))").collect()))
    except Exception as error:
        print(label, re.findall(r"\[([A-Z_.]{9,})\]", str(error))[:1])


def endings(folder):
    return sorted(name.split("-c0")[-1] for name in os.listdir(folder) if name.startswith("part"))


rows = spark.range(0, 3, 1, 1)
for source, codecs in [("csv", "gzip bzip2 deflate lz4 snappy zstd"), ("parquet", "none gzip lz4 lz4_raw zstd bzip2")]:
    for codec in codecs.split():
        path = f"{root}/{source}-{codec}"
        writer = rows.write.format(source).options(compression=codec, maxRecordsPerFile=2)
        show(codec, lambda: writer.save(path) or print(endings(path)) or spark.read.format(source).load(path))

spark.sql(
    """select timestamp_ntz'2024-01-02 03:04:05' ntz, interval '1 2' day to hour hours, interval 14 months months,
    map(date'2024-01-02', 1) by_day, map(named_struct('k', 1), array(null, 2)) by_struct, -1.5 small,
    -12345678901234567890.12 large, 7 whole, date'2024-01-02' day, array(named_struct('a', 1, 'b', 2), null) pairs"""
).write.parquet(f"{root}/types")
show("types", lambda: spark.read.parquet(f"{root}/types"))
for schema in [
    "whole bigint, small decimal(5,2), day timestamp_ntz",
    "pairs array<struct<B:bigint,c:int>>, absent int",
    "whole string",
    "small decimal(2,0)",
]:
    show(schema, lambda: spark.read.schema(schema).parquet(f"{root}/types"))

for at, queries in enumerate(
    [("1 b, 1.5 a", "11.5 A, 3 c"), ("named_struct('x', 1) s", "named_struct('y', 2) s"), ("1 a", "1L a")]
):
    for part, query in enumerate(queries):
        spark.sql(f"select {query}").write.parquet(f"{root}/merged{at}/k={part}")
    show("merged", lambda: spark.read.option("mergeSchema", True).parquet(f"{root}/merged{at}"))

left = spark.sql("select named_struct('a', 1, 'b', 2) s, array(named_struct('a', 3, 'b', 4)) t, '5' u")
right = spark.sql("select array(named_struct('b', 4, 'a', 3)) t, '5' u, named_struct('b', 2, 'a', 1) s")
show("union", lambda: left.unionByName(right))
show("missing", lambda: left.unionByName(spark.sql("select named_struct('c', 0, 'b', 2) s"), allowMissingColumns=True))
for schema in ["s struct<B:bigint,c:int>, t array<struct<b:string>>, z int", "u int", "z int not null"]:
    show(schema, lambda: left.to(spark.createDataFrame([], schema).schema))

"""Prints each TPC-H query's number, best time of three, and a digest of its rows, on Spark, Shuffleboard or DuckDB."""

import hashlib
import sys
from collections.abc import Callable
from pathlib import Path
from time import perf_counter
from typing import Any

engine, data, queries = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])


def open_duckdb() -> Callable[[str], list[Any]]:
    import duckdb

    connection = duckdb.connect(config={"threads": 2})
    for table in data.iterdir():
        connection.execute(f"create view {table.name} as from '{table}/*.parquet'")
    return lambda text: connection.execute(text).fetchall()


def open_spark() -> Callable[[str], list[Any]]:
    from pyspark.sql import SparkSession

    spark = SparkSession.builder.getOrCreate()
    for table in data.iterdir():
        spark.read.parquet(str(table)).createOrReplaceTempView(table.name)
    return lambda text: spark.sql(text).collect()


run = open_duckdb() if engine == "duckdb" else open_spark()
for number in range(1, 23):
    script = (queries / f"q{number}.sql").read_text().replace("create view", "create temp view")
    seconds, rows = [], []
    for _ in range(3):
        start = perf_counter()
        rows = [row for text in script.split(";") if text.strip() for row in run(text)]
        seconds.append(perf_counter() - start)
    digest = hashlib.md5(repr(sorted(repr(tuple(row)) for row in rows)).encode()).hexdigest()
    print(number, min(seconds), digest)

"""Times each family of SQL operators and each file format. It runs unchanged on Spark.

Arguments: the number of rows, and a pattern for the names to run. Prints: name, seconds, checksum.
"""

import re
import sys
from collections.abc import Callable
from itertools import count
from time import perf_counter

from pyspark.sql import SparkSession
from pyspark.sql.functions import udf

spark = SparkSession.builder.getOrCreate()
SIZE = int(sys.argv[1])
KEYS = SIZE // 10


def time(name: str, job: Callable[[], float]) -> None:
    if not re.search(sys.argv[2], name):
        return
    seconds, checksum = [], 0.0
    for _ in range(3):
        start = perf_counter()
        checksum = job()
        seconds.append(perf_counter() - start)
    print(name, min(seconds[1:]), round(checksum))


def query(name: str, text: str) -> None:
    time(name, lambda: spark.sql(text).collect()[0][0])


def write_and_read(form: str) -> int:
    path = f"{form}-{next(saves)}"
    table = spark.table("sales")
    table.write.format(form).save(path)
    return spark.read.format(form).schema(table.schema).load(path).where("length(customer) > 9 and price < 50").count()


saves = count()
spark.range(0, SIZE, 1, 4).selectExpr(
    "id",
    f"id * 7919 % 1000003 % {KEYS} as key",
    f"concat('customer-', id * 7919 % 1000003 % {KEYS}) as customer",
    "id % 997 / 4 as price",
    "date_add(date'2020-01-01', cast(id % 900 as int)) as day",
).createOrReplaceTempView("sales")
spark.range(0, KEYS, 1, 4).selectExpr("id as key", "concat('customer-', id) as customer").createOrReplaceTempView("people")
spark.udf.register("triple", udf(lambda n: n * 3, "long"))

query("filter", "select sum(price * 2) from sales where key % 3 = 0")
query("strings", "select count(*) from sales where upper(customer) like '%R-1%' and substring(customer, -1) <> '7'")
query("dates", "select count(distinct year(day), month(day)) from sales")
query("decimals", "select sum(cast(price as decimal(10, 2)) * 3) from sales")
query("group-long", "select max(total) from (select key, sum(price) as total from sales group by key)")
query("group-string", "select sum(mean) from (select customer, avg(price) as mean from sales group by customer)")
query("rollup", "select count(*) from (select day, key % 7, count(*) from sales group by rollup(day, key % 7))")
query("join-broadcast", "select /*+ broadcast(people) */ sum(length(people.customer)) from sales join people using (key)")
query("join-shuffle", "select /*+ merge(people) */ sum(people.key) from sales join people using (customer)")
query("window", "select sum(place) from (select rank() over (partition by day order by price) as place from sales)")
query("top-k", "select id from sales order by customer desc, id limit 10")
query("explode", "select sum(part) from (select explode(array(key, 1, 2)) as part from sales)")
query("python-udf", "select sum(triple(key)) from sales")
for form in ("csv", "json", "parquet"):
    time(form, lambda form=form: write_and_read(form))

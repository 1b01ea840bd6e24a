"""Times RDD operators on several kinds of key. It runs unchanged on Spark."""

from collections.abc import Callable, Hashable
from itertools import count
from operator import add

from pyspark import RDD, SparkContext
from timing import SIZE, time

sc = SparkContext.getOrCreate()
KEYS = SIZE // 10


def numbers(size: int = SIZE, partitions: int = 4) -> RDD:
    return sc.range(0, size, 1, partitions)


def keyed(to_key: Callable[[int], Hashable], partitions: int = 4) -> RDD:
    return numbers(SIZE, partitions).map(lambda i: (to_key(i * 7919 % 1000003 % KEYS), i))


def user(n: int) -> str:
    return f"user-{n}@example.org"


def pair(n: int) -> tuple[str, int]:
    return (f"region {n % 50}", n)


def read_cache() -> int:
    cached = keyed(user).cache()
    total = sum(cached.filter(lambda p, turn=turn: p[1] % 5 == turn).count() for turn in range(5))
    cached.unpersist()
    return total


def save_and_read(path: str) -> int:
    numbers().map(lambda i: f"{i},{user(i)},Zürich,{i % 97}").saveAsTextFile(path)
    return sc.textFile(path).map(lambda line: int(line.split(",")[3])).sum()


saves = count()
time("map-filter", lambda: numbers().map(lambda i: i * 3).filter(lambda n: n % 2 == 0).count())
time("flatMap", lambda: numbers().flatMap(lambda i: (i, i + 1)).map(lambda n: n % 7).sum())
time("mapPartitions", lambda: numbers().mapPartitions(lambda part: (n % 9 for n in part)).sum())
time("top", lambda: numbers().map(lambda i: i * 7919 % 1000003).top(10)[9])
time("collect", lambda: len(keyed(user).collect()))
time("cache", read_cache)
time("repartition", lambda: keyed(user).repartition(6).count())
time("reduce-int", lambda: keyed(int).reduceByKey(add).count())
time("reduce-string", lambda: keyed(user).reduceByKey(add).count())
time("reduce-float", lambda: keyed(lambda n: n + 0.25).reduceByKey(add).count())
time("reduce-tuple", lambda: keyed(pair).reduceByKey(add).count())
time("reduce-1-partition", lambda: keyed(user, 1).reduceByKey(add).count())
time("reduce-50-partitions", lambda: keyed(lambda n: n % 20, 50).reduceByKey(add).count())
time("group-skew", lambda: keyed(lambda n: 0 if n % 10 else n).groupByKey().map(lambda p: len(p[1])).max())
time(
    "group-wide-rows",
    lambda: (
        numbers(SIZE // 4)
        .map(lambda i: {"id": i, "name": user(i), "city": i % 300})
        .groupBy(lambda row: row["city"])
        .count()
    ),
)
time("distinct-string", lambda: keyed(user).keys().distinct().count())
time("join-string", lambda: keyed(user).join(numbers(KEYS).map(lambda n: (user(n), n / 2))).count())
time("sort-string", lambda: keyed(user).sortByKey().count())
time("text-files", lambda: save_and_read(f"lines-{next(saves)}"))

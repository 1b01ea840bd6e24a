# Seeded random pipelines over every kind of key. The arguments are the first seed and how many to run.
# compare: output, jobs
import datetime
import random
import sys
from decimal import Decimal
from operator import add
from pyspark import SparkContext

sc = SparkContext(appName="random-pipelines")
KEYS = [
    lambda n: n,
    lambda n: (n - 4) * 10**18,
    lambda n: "k" * n,
    lambda n: "é字😀"[n % 3] + str(n),
    lambda n: n / 4 - 1,
    lambda n: (n % 3, f"t{n}"),
    lambda n: bytes([n]) * n,
    lambda n: datetime.date(2020, 1 + n, 5),
    lambda n: Decimal(n) / 10,
]


def source(r, key):
    pairs = [(key(r.randrange(9)), r.randrange(50)) for _ in range(r.choice([0, 3, 14, 14, 37]))]
    return sc.parallelize(pairs, r.randint(1, 3))


def total(values):
    return sum(v or 0 for v in values)


STEPS = {
    "map": lambda a, b, n: a.map(lambda p: (p[0], p[1] + 1)),
    "filter": lambda a, b, n: a.filter(lambda p: p[1] % 3),
    "flatMapValues": lambda a, b, n: a.flatMapValues(lambda v: range(v % 3)),
    "mapPartitions": lambda a, b, n: a.mapPartitions(lambda ps: list(ps)[::-1], True),
    "reduceByKey": lambda a, b, n: a.reduceByKey(lambda x, y: (x * 3 + y) % 1000, n),
    "foldByKey": lambda a, b, n: a.foldByKey(7, add, n),
    "groupByKey": lambda a, b, n: a.groupByKey(n).mapValues(lambda vs: list(vs)[0]),
    "groupBy": lambda a, b, n: a.groupBy(lambda p: p[1] % 4, n).flatMap(lambda g: g[1]),
    "distinct": lambda a, b, n: a.distinct(n),
    "partitionBy": lambda a, b, n: a.partitionBy(n),
    "byHash": lambda a, b, n: a.partitionBy(3, lambda k: hash(k) // 7),
    "repartition": lambda a, b, n: a.repartition(n or 2),
    "coalesce": lambda a, b, n: a.coalesce(n or 1),
    "sortByKey": lambda a, b, n: a.sortByKey(n != 2, n),
    "sortBy": lambda a, b, n: a.sortBy(lambda p: p[1], n != 3, n),
    "union": lambda a, b, n: a.union(b),
    "join": lambda a, b, n: a.join(b.reduceByKey(max, n), n).mapValues(total),
    "selfJoin": lambda a, b, n: a.reduceByKey(add, 2).join(a.reduceByKey(min, 2), n).mapValues(total),
    "fullOuterJoin": lambda a, b, n: a.fullOuterJoin(b.sample(False, 0.3, 5), n).mapValues(total),
    "cogroup": lambda a, b, n: a.cogroup(b, n).mapValues(lambda s: len(s[0]) * 10 + len(s[1])),
    "subtractByKey": lambda a, b, n: a.subtractByKey(b.sample(False, 0.2, 1), n),
    "subtract": lambda a, b, n: a.subtract(b, n),
    "intersection": lambda a, b, n: a.intersection(a.filter(lambda p: p[1] % 2)),
    "sample": lambda a, b, n: a.sample(n == 2, 0.8, 11),
    "zipWithIndex": lambda a, b, n: a.keys().zipWithIndex(),
    "cartesian": lambda a, b, n: a.cartesian(sc.range(3, numSlices=1)).map(lambda p: (p[0][0], p[1])),
    "cache": lambda a, b, n: a.cache(),
}
ACTIONS = [
    lambda a: a.take(4),
    lambda a: dict(a.countByKey()),
    lambda a: a.values().treeAggregate(0, add, add),
    lambda a: a.top(2),
    lambda a: a.takeSample(False, 2, 3),
]

first, count = map(int, sys.argv[1:] or [0, 25])
for seed in range(first, first + count):
    r = random.Random(seed)
    key = r.choice(KEYS)
    rdd = source(r, key)
    names = r.choices(list(STEPS), k=r.randint(2, 4))
    for name in names:
        rdd = STEPS[name](rdd, source(r, key), r.choice([None, None, 1, 2, 3]))
    print(seed, *names)
    print(rdd.glom().collect())
    print(r.choice(ACTIONS)(rdd))
sc.stop()

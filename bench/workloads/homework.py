"""Times programs as students write them, with no thought for speed. It runs unchanged on Spark."""

import json
import math
import random
import re
from collections.abc import Iterable
from typing import Any

from pyspark import SparkContext
from timing import SIZE, time

sc = SparkContext.getOrCreate()
draw = random.Random(1)
WORDS = ["".join(draw.choices("etaoinshrdlu", k=draw.randint(2, 9))) for _ in range(20_000)]
LOG_LINE = re.compile(r'^(\S+) \S+ \S+ \[([^\]]+)\] "(\S+) (\S+) \S+" (\d{3}) (\d+)$')


def saved(path: str, lines: Iterable[str]) -> str:
    with open(path, "w") as file:
        file.writelines(f"{line}\n" for line in lines)
    return path


def word() -> str:
    return WORDS[int(len(WORDS) ** draw.random()) - 1]


def log_line() -> str:
    host, day = f"10.0.{draw.randrange(40)}.{draw.randrange(250)}", draw.randint(1, 28)
    status = draw.choice([200, 200, 200, 304, 404])
    return (
        f'{host} - - [{day:02}/Jul/2024:10:00:00 +0000] "GET /{word()}.html HTTP/1.1" {status} {draw.randrange(9999)}'
    )


def rating() -> str:
    return json.dumps({"user": f"u{draw.randrange(50_000)}", "film": draw.randrange(5000), "stars": draw.randint(1, 5)})


LOG = saved("server.log", (log_line() for _ in range(SIZE // 2)))
BOOK = saved("book.txt", (" ".join(word() for _ in range(20)).capitalize() + "." for _ in range(SIZE // 20)))
RATINGS = saved("ratings.json", (rating() for _ in range(SIZE // 2)))


def parse(line: str) -> dict[str, Any]:
    match = LOG_LINE.match(line)
    return {"host": match.group(1), "path": match.group(4), "status": int(match.group(5)), "size": int(match.group(6))}


def server_log() -> int:
    requests = sc.textFile(LOG, 4).map(parse).cache()
    missing = (
        requests.filter(lambda r: r["status"] == 404).map(lambda r: (r["path"], 1)).reduceByKey(lambda a, b: a + b)
    )
    hosts = requests.map(lambda r: r["host"]).distinct().count()
    total = requests.map(lambda r: r["size"]).sum() + missing.takeOrdered(10, lambda p: -p[1])[0][1] + hosts
    requests.unpersist()
    return total


def tokens(line: str) -> list[str]:
    return re.findall(r"[a-z]+", line.lower())


def tf_idf() -> float:
    documents = sc.textFile(BOOK, 4).zipWithIndex().map(lambda p: (p[1] // 10, p[0]))
    count = documents.keys().distinct().count()
    tf = documents.flatMap(lambda p: [((w, p[0]), 1) for w in tokens(p[1])]).reduceByKey(lambda a, b: a + b)
    idf = tf.map(lambda p: (p[0][0], 1)).reduceByKey(lambda a, b: a + b).mapValues(lambda n: math.log(count / n))
    weights = tf.map(lambda p: (p[0][0], (p[0][1], p[1]))).join(idf)
    return weights.map(lambda p: p[1][0][1] * p[1][1]).sum()


def word_pairs() -> int:
    pairs = sc.textFile(BOOK, 4).map(tokens).flatMap(lambda words: zip(words, words[1:], strict=False))
    counts = pairs.map(lambda pair: (pair, 1)).reduceByKey(lambda a, b: a + b)
    return sum(n for _, n in counts.sortBy(lambda p: p[1], ascending=False).take(20))


def json_ratings() -> float:
    stars = sc.textFile(RATINGS, 4).map(json.loads).map(lambda r: (r["film"], (r["stars"], 1)))
    return stars.reduceByKey(lambda a, b: (a[0] + b[0], a[1] + b[1])).mapValues(lambda p: p[0] / p[1]).values().sum()


def group_dictionaries() -> int:
    orders = sc.range(0, SIZE // 2, 1, 4).map(lambda i: {"id": i, "shop": f"shop {i % 997}", "price": i * 31 % 500})
    return orders.groupBy(lambda o: o["shop"]).mapValues(lambda all: max(o["price"] for o in all)).values().sum()


def is_prime(n: int) -> bool:
    for divisor in range(2, int(math.sqrt(n)) + 1):
        if n % divisor == 0:
            return False
    return n > 1


time("server-log", server_log)
time("tf-idf", tf_idf)
time("word-pairs", word_pairs)
time("json-ratings", json_ratings)
time("group-dictionaries", group_dictionaries)
time("primes", lambda: sc.parallelize(range(SIZE // 2), 4).filter(is_prime).count())

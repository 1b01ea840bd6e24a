from operator import add

stock = sc.parallelize([
    ("nut", 5), ("peg", 2), ("cam", 9),
    ("nut", 1), ("axle", 4), ("peg", 3),
], 2).partitionBy(2)

# The keys cannot have changed: no new shuffle.
kept = stock.mapValues(lambda n: n * 2)
print(sorted(kept.reduceByKey(add).collect()))

# Spark cannot see that map leaves them alone.
lost = stock.map(lambda kv: (kv[0], kv[1] * 2))
print(sorted(lost.reduceByKey(add).collect()))

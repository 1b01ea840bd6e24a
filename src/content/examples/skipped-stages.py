sales = sc.parallelize([
    ("tea", 3), ("bun", 5), ("tea", 4),
    ("pie", 2), ("bun", 1), ("tea", 2),
], 3)
totals = sales.reduceByKey(lambda a, b: a + b, 2)

# Two stages: one writes the shuffle,
# and the other reads it.
print(sorted(totals.collect()))

# Nothing is cached, yet the first stage is
# skipped: its output is still on the executors.
big = totals.filter(lambda kv: kv[1] > 5)
print(big.count())

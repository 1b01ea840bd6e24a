# This example comes with a scripted fault:
# executor 1 is killed just before job 1.
squares = (sc.parallelize(range(1, 9), 4)
    .map(lambda n: n * n)
    .cache())

# Job 0 spreads the cache over the executors.
print(squares.count())

# Job 1 finds part of it gone. The lineage says
# how to make those partitions again.
print(squares.sum())

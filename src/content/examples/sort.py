scores = sc.parallelize(
    [72, 15, 98, 41, 63, 8, 87, 29, 54], 3)

# This starts two jobs by itself: Spark counts
# and samples the keys to find where to cut.
ordered = scores.sortBy(lambda n: n)

# Each partition is in order, and so are the
# partitions. No machine sees all the data.
print(ordered.glom().collect())

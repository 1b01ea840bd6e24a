readings = sc.parallelize([
    ("Oslo", 4), ("Lima", 19), ("Oslo", 7),
    ("Lima", 22), ("Pune", 30), ("Oslo", 1),
], 2)

# An average of averages would be wrong, so
# keep (sum, count) until the very end.
totals = readings.aggregateByKey(
    (0, 0),
    # Adds a reading, inside one partition.
    lambda t, value: (t[0] + value, t[1] + 1),
    # Merges two partitions' totals.
    lambda a, b: (a[0] + b[0], a[1] + b[1]),
)
means = totals.mapValues(lambda t: t[0] / t[1])

print(sorted(means.collect()))

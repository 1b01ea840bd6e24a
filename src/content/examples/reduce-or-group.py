votes = sc.parallelize(
    [(vote, 1) for vote in "aaabaabbabaa"], 2)

# Every vote crosses the shuffle, in lists.
grouped = votes.groupByKey().mapValues(len)
print(sorted(grouped.collect()))

# Each partition adds up its own votes first,
# and sends one number for each key.
reduced = votes.reduceByKey(lambda a, b: a + b)
print(sorted(reduced.collect()))

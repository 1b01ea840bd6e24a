lines = sc.parallelize(
    ["red fox", "red hen", "old red barn"], 3)

words = lines.flatMap(lambda line: line.split())

# Delete this line: words is computed twice.
words.cache()

# This job computes words, and stores it.
print(words.count())

# This one reads the cache. lines is not needed.
loud = words.map(lambda w: w.upper())
print(*loud.collect())

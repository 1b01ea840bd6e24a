# Edit anything: the picture follows.
lines = sc.parallelize([
    "run dog run",
    "run cat run",
    "dog saw cat",
], 3)

# These only describe the work.
words = lines.flatMap(lambda line: line.split())
pairs = words.map(lambda w: (w, 1))
counts = pairs.reduceByKey(lambda a, b: a + b, 2)

# An action runs it.
for w, n in sorted(counts.collect()):
    print(w, n)

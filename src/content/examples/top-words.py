import re

# Drop your own text on the page, and name it here.
lines = sc.textFile("data/lighthouse.txt")

# Words of four letters or more.
counts = (lines
    .flatMap(lambda line:
        re.findall(r"\w{4,}", line.lower()))
    .map(lambda word: (word, 1))
    .reduceByKey(lambda a, b: a + b)
    .cache())

# top needs no sort: each partition sends
# its best five, and the driver merges them.
best = counts.map(lambda kv: (kv[1], kv[0])).top(5)
for n, word in best:
    print(n, word)

# One file for each partition: see the Files tab.
rows = counts.map(lambda kv: f"{kv[0]},{kv[1]}")
rows.saveAsTextFile("out/counts")

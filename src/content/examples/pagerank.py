from operator import add

# Partitioned once, so no round shuffles it again.
links = (sc.textFile("data/links.txt")
    .map(lambda line: tuple(line.split()))
    .groupByKey(2)
    .cache())

ranks = links.mapValues(lambda _: 1.0)

# A page shares its rank among its links.
def share(pair):
    targets, rank = pair
    for to in targets:
        yield to, rank / len(targets)

for _ in range(10):
    joined = links.join(ranks)
    shares = joined.values().flatMap(share)
    ranks = (shares.reduceByKey(add)
        .mapValues(lambda s: 0.15 + 0.85 * s))

result = ranks.collect()
result.sort(key=lambda pair: -pair[1])
for page, rank in result:
    print(page, f"{rank:.3f}")

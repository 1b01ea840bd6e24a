# How long trips took, in minutes.
trips = sc.parallelize(
    [4, 6, 5, 21, 24, 19, 55, 61, 7], 3).cache()

centres = [0, 10, 30]

def nearest(x):
    gaps = [abs(c - x) for c in centres]
    return gaps.index(min(gaps))

for turn in range(1, 4):
    means = (trips
        .map(lambda x: (nearest(x), (x, 1)))
        .reduceByKey(lambda a, b:
            (a[0] + b[0], a[1] + b[1]))
        .mapValues(lambda t: t[0] / t[1])
        .collectAsMap())
    centres = [means.get(i, c)
        for i, c in enumerate(centres)]
    print(turn, centres)

from pyspark.ml.recommendation import ALS

# Users 1-3 like items 1-3, and the others 4-6.
ratings = spark.createDataFrame([
    (1, 1, 5), (1, 2, 4), (1, 4, 1), (1, 5, 2),
    (2, 1, 4), (2, 3, 5), (2, 4, 2), (2, 6, 1),
    (3, 2, 5), (3, 3, 4), (3, 5, 1), (4, 1, 1),
    (4, 4, 5), (4, 5, 4), (5, 2, 2), (5, 4, 4),
    (5, 6, 5), (6, 3, 1), (6, 5, 5), (6, 6, 4),
], ["user", "item", "rating"])

# Each round solves for the items, then the users.
als = ALS(rank=2, maxIter=8, regParam=0.05)
model = als.fit(ratings)

unrated = spark.createDataFrame(
    [(1, 3), (1, 6), (4, 3), (4, 6)],
    ["user", "item"])
model.transform(unrated).show()

from pyspark.ml.recommendation import ALS

# A row for each user, and a column for each item.
stars = [
    [5, 4, None, 1, 2, None],
    [4, 5, 5, 2, 1, 1],
    [5, 5, 4, 1, 1, 2],
    [1, 2, None, 5, 4, None],
    [1, 2, 1, 4, 5, 5],
    [2, 1, 1, 5, 5, 4],
]
cells = spark.createDataFrame([
    (user, item, rating)
    for user, row in enumerate(stars)
    for item, rating in enumerate(row)
], ["user", "item", "rating"])

# Each round solves for the items, then the users.
# The seed picks the start. A few starts get stuck.
als = ALS(rank=2, maxIter=10, regParam=0.01,
          seed=2)
model = als.fit(cells.dropna())

model.transform(cells.where("rating is null")) \
    .selectExpr("user", "item",
                "round(prediction) as stars") \
    .sort("user", "item").show()

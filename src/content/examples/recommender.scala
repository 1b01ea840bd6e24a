import org.apache.spark.ml.recommendation.ALS

// A row for each user, and a column for each item.
// 0 stands for no rating.
val stars = Seq(
  Seq(5, 4, 0, 1, 2, 0),
  Seq(4, 5, 5, 2, 1, 1),
  Seq(5, 5, 4, 1, 1, 2),
  Seq(1, 2, 0, 5, 4, 0),
  Seq(1, 2, 1, 4, 5, 5),
  Seq(2, 1, 1, 5, 5, 4))
val cells = (for {
  (row, user) <- stars.zipWithIndex
  (rating, item) <- row.zipWithIndex
} yield (user, item, rating)
).toDF("user", "item", "rating")

// Each round solves for the items, then the users.
// The seed picks the start. A few starts get stuck.
val als = new ALS().setRank(2).setMaxIter(10)
  .setRegParam(0.01).setSeed(2)
val model = als.fit(cells.where("rating > 0"))

model.transform(cells.where("rating = 0"))
  .selectExpr("user", "item",
              "round(prediction) as stars")
  .sort("user", "item").show()

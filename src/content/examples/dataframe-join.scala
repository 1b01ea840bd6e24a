val orders = Seq(
  (1, "tea"), (2, "jam"), (3, "tea"),
  (4, "egg"), (5, "jam"), (6, "tea")
).toDF("id", "item")
val prices = Seq(
  ("tea", 3), ("jam", 4), ("egg", 1)
).toDF("item", "price")

// Change the hint to "merge" to shuffle both sides.
val priced = orders
  .join(prices.hint("broadcast"), "item")
priced.show()

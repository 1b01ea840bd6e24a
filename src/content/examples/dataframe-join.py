orders = spark.createDataFrame([
    (1, "tea"), (2, "jam"), (3, "tea"),
    (4, "egg"), (5, "jam"), (6, "tea"),
], "id int, item string")

prices = spark.createDataFrame([
    ("tea", 3), ("jam", 4), ("egg", 1),
], "item string, price int")

# Change the hint to "merge" to shuffle both sides.
priced = orders.join(
    prices.hint("broadcast"), "item")

priced.show()

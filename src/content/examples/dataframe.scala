val sales = sc.parallelize(Seq(
  ("tea", 3), ("jam", 1), ("tea", 2), ("egg", 6),
  ("jam", 4), ("tea", 5), ("egg", 2), ("jam", 2)
)).toDF("item", "sold")

// The filter is written last, and runs first.
// The Plan tab shows which rule moves it.
val totals = sales.groupBy("item")
  .agg(sum("sold").as("total"))
  .where($"item" =!= "egg")
totals.show()

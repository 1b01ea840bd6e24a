from pyspark.sql import functions as F

sales = spark.createDataFrame([
    ("tea", 3), ("jam", 1), ("tea", 2), ("egg", 6),
    ("jam", 4), ("tea", 5), ("egg", 2), ("jam", 2),
], "item string, sold int")

# The filter is written last, and runs first.
# The Plan tab shows which rule moves it.
totals = (sales.groupBy("item")
    .agg(F.sum("sold").alias("total"))
    .where("item != 'egg'"))

totals.show()

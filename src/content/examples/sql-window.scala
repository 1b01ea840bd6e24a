Seq(
  ("red", "Ada", 9), ("blue", "Bo", 7),
  ("red", "Cy", 4), ("blue", "Di", 8),
  ("red", "Eve", 6), ("blue", "Fay", 3)
).toDF("team", "name", "pts")
  .createOrReplaceTempView("scores")

// A window brings each team's rows together.
spark.sql("""
  SELECT *, rank() OVER (
    PARTITION BY team ORDER BY pts DESC) AS pos
  FROM scores
""").show()

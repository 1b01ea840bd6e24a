import org.apache.spark.HashPartitioner

val stock = sc.parallelize(Seq(
    ("nut", 5), ("peg", 2), ("cam", 9),
    ("nut", 1), ("axle", 4), ("peg", 3)), 2)
  .partitionBy(new HashPartitioner(2))

// The keys cannot have changed: no new shuffle.
val kept = stock.mapValues(_ * 2)
println(kept.reduceByKey(_ + _).collect().toList)

// Spark cannot see that map leaves them alone.
val lost = stock.map { case (k, n) => (k, n * 2) }
println(lost.reduceByKey(_ + _).collect().toList)

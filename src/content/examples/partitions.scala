import org.apache.spark.rdd.RDD

// glom turns each partition into one array.
def show(rdd: RDD[Char]): Unit =
  println(rdd.glom().collect().map(_.mkString).toList)

val letters = sc.parallelize('a' to 'h', 4)
show(letters)

// coalesce joins neighbours, with no shuffle.
val merged = letters.coalesce(2)
show(merged)

// repartition deals every record out again.
val dealt = letters.repartition(3)
show(dealt)

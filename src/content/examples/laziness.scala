val numbers = sc.parallelize(1 to 9, 3)
val squares = numbers.map { n =>
  println(s"squaring $n")
  n * n
}
println("Defined. Nothing is squared yet.")

// take needs two records, so only two are made.
// The other partitions are never touched.
println(squares.take(2).toList)

// No action asks for this one: it stays empty.
squares.filter(_ % 2 == 1)

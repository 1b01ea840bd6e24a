val numbers = sc.parallelize(1 to 4, 2)

// Each task gets its own copy of total,
// so the driver's stays at 0.
var total = 0
numbers.foreach { n =>
  total += n
  println(s"my total is $total")
}
println(s"variable: $total")

// Tasks add to an accumulator; the driver reads.
val sum = sc.longAccumulator("sum")
numbers.foreach(n => sum.add(n))
println(s"accumulator: ${sum.value}")

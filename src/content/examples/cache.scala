val lines = sc.parallelize(
  Seq("red fox", "red hen", "old red barn"), 3)
val words = lines.flatMap(_.split(" "))

// Delete this line: words is computed twice.
words.cache()

// This job computes words, and stores it.
println(words.count())

// This one reads the cache. lines is not needed.
val loud = words.map(_.toUpperCase)
println(loud.collect().mkString(" "))

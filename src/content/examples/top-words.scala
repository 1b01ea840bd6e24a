// Drop your own text on the page, and name it here.
val lines = sc.textFile("data/lighthouse.txt")

// Words of four letters or more.
val word = """\p{L}{4,}""".r
val counts = lines
  .flatMap(line => word.findAllIn(line.toLowerCase))
  .map((_, 1))
  .reduceByKey(_ + _)
  .cache()

// top needs no sort: each partition sends
// its best five, and the driver merges them.
val best = counts.map(_.swap).top(5)
for ((n, w) <- best) println(s"$n $w")

// One file for each partition: see the Files tab.
counts
  .map { case (w, n) => s"$w,$n" }
  .saveAsTextFile("out/counts")

// Edit anything: the picture follows.
val lines = sc.parallelize(Seq(
  "run dog run",
  "run cat run",
  "dog saw cat"), 3)

// These only describe the work.
val words = lines.flatMap(_.split(" "))
val pairs = words.map((_, 1))
val counts = pairs.reduceByKey(_ + _, 2)

// An action runs it.
val result = counts.collect()
for ((w, n) <- result) println(s"$w $n")

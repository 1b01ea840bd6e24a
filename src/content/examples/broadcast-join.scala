// Sent once to each executor, not with each task.
val cities = sc.broadcast(Map(
  "LIM" -> "Lima",
  "NBO" -> "Nairobi",
  "OSL" -> "Oslo"))

val flights = sc.parallelize(Seq(
  ("OSL", 120), ("LIM", 210), ("NBO", 95),
  ("OSL", 80), ("XXX", 12), ("LIM", 160)), 3)

// The flights stay where they are: one stage.
val named = flights.map { case (code, seats) =>
  (cities.value.getOrElse(code, "unknown"), seats)
}
named.collect().foreach(println)

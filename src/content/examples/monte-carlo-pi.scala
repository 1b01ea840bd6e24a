val darts = 1000000

def landsInCircle(): Boolean = {
  val (x, y) = (math.random(), math.random())
  x * x + y * y < 1
}

// Change the number of executors, and watch
// these eight tasks in the timeline.
val throws = sc.range(0, darts, 1, 8)
val hits = throws.filter(_ => landsInCircle())
println(s"π is about ${4.0 * hits.count() / darts}")

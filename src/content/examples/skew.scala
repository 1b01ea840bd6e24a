import org.apache.spark.HashPartitioner

// Nine clicks in ten are on the home page.
def pageOf(i: Int) =
  if (i % 10 > 0) "home" else s"p${i % 3}"
val clicks = sc.parallelize(
  (0 until 2000).map(i => (pageOf(i), i)), 2)

// Job 0: one partition gets nearly everything.
val byKey = new HashPartitioner(3)
val byPage = clicks.partitionBy(byKey)
println(s"${byPage.count()} clicks")

// Job 1: a salt splits the hot key into several,
// and the tasks share the work.
val salted = clicks
  .map { case (page, i) => (s"$page-${i % 50}", i) }
  .partitionBy(byKey)
println(s"${salted.count()} clicks")

import org.apache.spark.ml.clustering.KMeans
import org.apache.spark.ml.linalg.Vectors

// Three round clouds of points.
val clouds = Seq((2.0, 2.0), (7.0, 3.0), (4.5, 7.0))
val points = sc.parallelize(0 until 150).map { n =>
  val (x, y) = clouds(n % 3)
  val reach = math.sqrt(n) / 6
  Tuple1(Vectors.dense(
    x + reach * math.cos(n * 0.8),
    y + reach * math.sin(n * 0.8)))
}.toDF("features")

// A poor start, so that there is a way to go.
// Play the rounds in the Iterations panel.
val model = new KMeans().setK(3)
  .setInitMode("random").setSeed(6).fit(points)

for (c <- model.clusterCenters.sortBy(_(0)))
  println(f"${c(0)}%.1f ${c(1)}%.1f")

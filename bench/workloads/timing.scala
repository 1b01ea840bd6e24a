/** As timing.ts. */
class Timing(args: Array[String]) {
  val size: Int = args(0).toInt

  def time(name: String)(job: => Double): Unit = if (args(1).r.findFirstIn(name).nonEmpty) {
    val runs = Seq.fill(3) {
      val start = System.nanoTime
      val checksum = job
      ((System.nanoTime - start) / 1e9, checksum)
    }
    println(s"$name ${runs.tail.map(_._1).min} ${runs.last._2}")
  }
}

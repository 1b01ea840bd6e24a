case class Request(page: String, status: String, ms: Int)

val Format = """(\S+) GET (\S+) (\d+) (\d+)ms""".r
val broken = sc.longAccumulator("broken")

val requests = sc.textFile("data/server.log")
  .flatMap {
    case Format(_, page, status, ms) =>
      Some(Request(page, status, ms.toInt))
    case _ =>
      broken.add(1)
      None
  }
  .cache()

val statuses = requests.map(_.status)
println(statuses.countByValue())

val slowest = requests
  .map(r => (r.page, r.ms))
  .reduceByKey(_ max _)
println(slowest.collect().toList)
println(s"${broken.value} lines were broken")

case class Item(name: String, price: Double)

def readCsv(path: String) = sc.textFile(path)
  .filter(!_.startsWith("id,"))
  .map(_.split(","))

// id,name,price
val products = readCsv("data/products.csv")
  .map(f => (f(0), Item(f(1), f(2).toDouble)))

// id,day,product,quantity
// Adding up first leaves less to join.
val sold = readCsv("data/orders.csv")
  .map(f => (f(2), f(3).toInt))
  .reduceByKey(_ + _)

val revenue = sold.join(products).values
  .map { case (n, p) => (n * p.price, p.name) }
for ((sum, name) <- revenue.top(3))
  println(s"$name $sum")

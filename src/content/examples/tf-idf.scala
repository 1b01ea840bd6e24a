import org.apache.spark.ml.feature._
import org.apache.spark.ml.linalg.Vector

val notes = Seq(
  "the ferry left the harbour",
  "fog over the harbour and more fog",
  "the gull follows the ferry gull after gull"
).toDF("text")

val words = new Tokenizer()
  .setInputCol("text").setOutputCol("words")
  .transform(notes)
val counter = new CountVectorizer()
  .setInputCol("words").setOutputCol("tf")
  .fit(words)
val counts = counter.transform(words)

// A word that is in every document weighs nothing.
val idf = new IDF()
  .setInputCol("tf").setOutputCol("weights")
  .fit(counts)

for (row <- idf.transform(counts).collect()) {
  val best = row.getAs[Vector]("weights").argmax
  val text = row.getAs[String]("text")
  println(s"${counter.vocabulary(best)} <- $text")
}

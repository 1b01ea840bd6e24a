import org.apache.spark.ml.Pipeline
import org.apache.spark.ml.classification._
import org.apache.spark.ml.feature._

val messages = Seq(
  (1, "win a free prize now"),
  (0, "are we still on for lunch"),
  (1, "free cash waiting claim now"),
  (0, "the lecture moved to room four"),
  (1, "you win claim your cash prize"),
  (0, "can you send me your notes")
).toDF("label", "text")

val pipeline = new Pipeline().setStages(Array(
  new Tokenizer()
    .setInputCol("text").setOutputCol("words"),
  new HashingTF().setNumFeatures(1000)
    .setInputCol("words").setOutputCol("features"),
  new LogisticRegression()
    .setMaxIter(10).setRegParam(0.05)))

// The rows are cached once, then read every round.
val model = pipeline.fit(messages)

val inbox = Seq(
  "claim a free prize",
  "notes from the lecture"
).toDF("text")
model.transform(inbox)
  .select("text", "prediction").show()

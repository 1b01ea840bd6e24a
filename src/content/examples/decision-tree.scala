import org.apache.spark.ml.classification._
import org.apache.spark.ml.feature.VectorAssembler

val days = Seq(
  (18, 5, 0, 1), (22, 12, 0, 1), (15, 30, 0, 0),
  (9, 8, 0, 1), (3, 10, 0, 0), (20, 6, 7, 0),
  (25, 9, 1, 1), (12, 35, 4, 0), (17, 14, 9, 0),
  (1, 4, 0, 0), (14, 18, 1, 1), (19, 40, 0, 0)
).toDF("degrees", "wind", "rain", "walked")

val weather = new VectorAssembler()
  .setInputCols(Array("degrees", "wind", "rain"))
  .setOutputCol("features")

// One job counts the rows for a whole level.
val tree = new DecisionTreeClassifier()
  .setLabelCol("walked")
  .fit(weather.transform(days))

// The first line is a heading, with the model's id.
tree.toDebugString.split("\n").tail.foreach(println)

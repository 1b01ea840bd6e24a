from pyspark.ml import Pipeline
from pyspark.ml.classification import (
    LogisticRegression)
from pyspark.ml.feature import HashingTF, Tokenizer

messages = spark.createDataFrame([
    (1, "win a free prize now"),
    (0, "are we still on for lunch"),
    (1, "free cash waiting claim now"),
    (0, "the lecture moved to room four"),
    (1, "you win claim your cash prize"),
    (0, "can you send me your notes"),
], ["label", "text"])

pipeline = Pipeline(stages=[
    Tokenizer(inputCol="text", outputCol="words"),
    HashingTF(inputCol="words", numFeatures=1000,
              outputCol="features"),
    LogisticRegression(maxIter=10, regParam=0.05),
])

# The rows are cached once, then read every round.
model = pipeline.fit(messages)

inbox = spark.createDataFrame([
    ("claim a free prize",),
    ("notes from the lecture",),
], ["text"])
judged = model.transform(inbox)
judged.select("text", "prediction").show()

from pyspark.ml.feature import (
    IDF, CountVectorizer, Tokenizer)

notes = spark.createDataFrame([
    ("the ferry left the harbour",),
    ("fog over the harbour and more fog",),
    ("the gull follows the ferry gull after gull",),
], ["text"])

words = Tokenizer(
    inputCol="text", outputCol="words",
).transform(notes)
counter = CountVectorizer(
    inputCol="words", outputCol="tf").fit(words)
counts = counter.transform(words)

# A word that is in every document weighs nothing.
idf = IDF(
    inputCol="tf", outputCol="weights").fit(counts)

for row in idf.transform(counts).collect():
    best = max(range(row.weights.size), key=row.weights.__getitem__)
    print(counter.vocabulary[best], "<-", row.text)

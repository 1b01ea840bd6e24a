import {
  CountVectorizer, IDF, Tokenizer,
} from 'shuffleboard/ml';

const notes = spark.createDataFrame([
  ['the ferry left the harbour'],
  ['fog over the harbour and more fog'],
  ['the gull follows the ferry gull after gull'],
], ['text']);

const words = new Tokenizer()
  .setInputCol('text').setOutputCol('words').transform(notes);
const counter = await new CountVectorizer()
  .setInputCol('words').setOutputCol('tf').fit(words);
const counts = counter.transform(words);

// A word that is in every document weighs nothing.
const idf = await new IDF()
  .setInputCol('tf').setOutputCol('weights').fit(counts);

for (const row of await idf.transform(counts).collect()) {
  const best = row.weights.argmax;
  console.log(counter.vocabulary[best], '<-', row.text);
}

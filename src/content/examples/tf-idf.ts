import {
  CountVectorizer, IDF, Tokenizer,
} from 'shuffleboard/ml';

const notes = spark.createDataFrame([
  ['the ferry left the harbour'],
  ['fog over the harbour and more fog'],
  ['the gull follows the ferry gull after gull'],
], ['text']);

const words = new Tokenizer()
  .setInputCol('text').setOutputCol('words')
  .transform(notes);
const counter = await new CountVectorizer()
  .setInputCol('words').setOutputCol('tf')
  .fit(words);
const counts = counter.transform(words);

// A word that is in every document weighs nothing.
const idf = await new IDF()
  .setInputCol('tf').setOutputCol('weights')
  .fit(counts);

const rows = await idf.transform(counts).collect();
for (const row of rows) {
  const best = row.weights.argmax;
  const word = counter.vocabulary[best];
  console.log(word, '<-', row.text);
}

import {
  HashingTF, LogisticRegression,
  Pipeline, Tokenizer,
} from 'shuffleboard/ml';

const messages = spark.createDataFrame([
  [1, 'win a free prize now'],
  [0, 'are we still on for lunch'],
  [1, 'free cash waiting claim now'],
  [0, 'the lecture moved to room four'],
  [1, 'you win claim your cash prize'],
  [0, 'can you send me your notes'],
], ['label', 'text']);

const pipeline = new Pipeline().setStages([
  new Tokenizer()
    .setInputCol('text').setOutputCol('words'),
  new HashingTF({ numFeatures: 1000 })
    .setInputCol('words').setOutputCol('features'),
  new LogisticRegression()
    .setMaxIter(10).setRegParam(0.05),
]);

// The rows are cached once, then read every round.
const model = await pipeline.fit(messages);

const inbox = spark.createDataFrame([
  ['claim a free prize'],
  ['notes from the lecture'],
], ['text']);
await model.transform(inbox)
  .select('text', 'prediction').show();

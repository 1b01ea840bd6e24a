import { KafkaUtils, Seconds, StreamingContext }
  from 'shuffleboard/streaming';

const ssc = new StreamingContext(sc, Seconds(2));
ssc.checkpoint('checkpoints');

// The topic is built in: no broker is reached.
// Write to it under the picture, or Generate.
const messages = KafkaUtils.createDirectStream(
  ssc,
  { 'metadata.broker.list': 'localhost:9092' },
  ['birds']);

const totals = messages
  .flatMap(([, value]) => value.split(' '))
  .map((bird) => [bird, 1])
  .updateStateByKey(
    (ones, total) => (total ?? 0) + ones.length);
totals.print();

ssc.start();
await ssc.awaitTermination();

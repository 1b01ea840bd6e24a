import { Seconds, StreamingContext }
  from 'shuffleboard/streaming';

const ssc = new StreamingContext(sc, Seconds(1));
ssc.checkpoint('checkpoints');

// One RDD for each batch.
const moves = ssc.queueStream([
  sc.parallelize([['ann', 5], ['bo', 20]]),
  sc.parallelize([['cy', 2], ['ann', 1]]),
  sc.parallelize([['bo', -20]]),
  sc.parallelize([['cy', 4]]),
]);

// Returning null closes the account.
const balances = moves.updateStateByKey(
  (amounts, before) => amounts
    .reduce((a, b) => a + b, before ?? 0) || null);
balances.print();

ssc.start();
await ssc.awaitTerminationOrTimeout(3000);
await ssc.stop(true, true);

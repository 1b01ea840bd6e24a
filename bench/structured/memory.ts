// A windowed count of 5,000 batches, run back to back. It tells the live heaps at every 1,000th.
import { functions as F } from 'shuffleboard/sql';

spark.conf.set('spark.sql.shuffle.partitions', 2);

function liveMegabytes(): number {
  globalThis.gc();
  return globalThis.process.memoryUsage().heapUsed / 1e6;
}

const query = await spark.readStream
  .format('rate-micro-batch')
  .option('rowsPerBatch', 100)
  .load()
  .withWatermark('timestamp', '10 seconds')
  .groupBy(F.window('timestamp', '10 seconds'), F.expr('value % 20'))
  .count()
  .writeStream.outputMode('update')
  .format('noop')
  .start();
for (let batch = 1000; batch <= 5000; batch += 1000) {
  while ((query.lastProgress?.batchId ?? 0) < batch) await query.awaitTermination(100);
  const inTasks = await sc.range(0, 2, 1, 2).map(liveMegabytes).max();
  console.log(
    `result at batch ${batch}: ${liveMegabytes().toFixed(1)} MB on the driver, ${inTasks.toFixed(1)} MB on an executor`,
  );
}
await query.stop();

// The twin of windows.py.
import { functions as F, type DataFrame } from 'shuffleboard/sql';

const [workload, partitions, batches] = [args[0], args[1], Number(args[2])];
spark.conf.set('spark.sql.shuffle.partitions', partitions);
const counted = (events: DataFrame) =>
  events.withWatermark('at', '10 seconds').groupBy(F.window('at', '10 seconds'), 'key').count();

if (workload === 'million') {
  const events = spark.readStream.schema('at timestamp, key string').option('maxFilesPerTrigger', 1).csv('events');
  const writer = counted(events).writeStream.outputMode('append').format('memory').queryName('counts');
  const began = performance.now();
  await (await writer.trigger({ availableNow: true }).start()).awaitTermination();
  const took = Math.round(performance.now() - began);
  const [{ total }] = await spark.table('counts').agg(F.sum('count').alias('total')).collect();
  console.log(`result ${took} ms, ${total} events`);
} else {
  const rows = spark.readStream.format('rate-micro-batch').option('rowsPerBatch', 100).load();
  const keyed = rows.selectExpr('timestamp AS at', 'value % 20 AS key');
  const query = await counted(keyed).writeStream.outputMode('update').format('memory').queryName('counts').start();
  while ((query.lastProgress?.batchId ?? 0) < batches) await query.awaitTermination(100);
  const times = query.recentProgress.slice(-batches / 2).map(({ batchDuration }) => batchDuration);
  await query.stop();
  console.log(`result ${times.sort((a, b) => a - b)[times.length >> 1]} ms`);
}

import { functions as F } from 'shuffleboard/sql';

spark.conf.set('spark.sql.shuffle.partitions', 2);

// A file a batch, and then what you type.
// Try "12:02 owl", "12:21 owl" and "12:40 jay".
const files = spark.readStream
  .option('maxFilesPerTrigger', 1)
  .text('data/birds-*.txt');
const typed = spark.readStream.format('socket')
  .option('host', 'localhost')
  .option('port', 9999).load();
const seen = files.union(typed).selectExpr(
  "try_to_timestamp(left(value, 5), 'HH:mm') at",
  'substr(value, 7) bird');

// A window closes when the watermark, 5 minutes
// behind the latest time, reaches its end.
const counts = seen
  .withWatermark('at', '5 minutes')
  .groupBy(F.window('at', '10 minutes'), 'bird')
  .count();

// Try 'append' and 'complete' too.
const query = await counts.writeStream
  .outputMode('update')
  .format('console').option('truncate', false)
  .trigger({ processingTime: '1 second' })
  .start();
await query.awaitTermination();

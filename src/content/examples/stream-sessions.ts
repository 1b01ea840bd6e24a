import { functions as F } from 'shuffleboard/sql';

spark.conf.set('spark.sql.shuffle.partitions', 2);

// A file a batch, and then what you type.
// Try "12:22 owl": it joins two visits.
const files = spark.readStream
  .option('maxFilesPerTrigger', 1)
  .text('data/birds-*.txt');
const typed = spark.readStream.format('socket')
  .option('host', 'localhost')
  .option('port', 9999).load();
const seen = files.union(typed).selectExpr(
  "try_to_timestamp(left(value, 5), 'HH:mm') at",
  'substr(value, 7) bird');

// A visit ends after 5 minutes with no sighting,
// and is written once the watermark is there.
const visits = seen
  .withWatermark('at', '5 minutes')
  .groupBy('bird',
    F.session_window('at', '5 minutes'))
  .count();

// Sessions have no update mode.
const query = await visits.writeStream
  .outputMode('append')
  .format('console').option('truncate', false)
  .trigger({ processingTime: '1 second' })
  .start();
await query.awaitTermination();

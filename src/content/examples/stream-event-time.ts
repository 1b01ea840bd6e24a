import { functions as F } from 'shuffleboard/sql';

spark.conf.set('spark.sql.shuffle.partitions', 2);

// A row a second, each up to 6 seconds late.
const events = spark.readStream.format('rate').load()
  .selectExpr(`timestampadd(
    SECOND, -(value * 5 % 7), timestamp) AS at`);

// A window closes when the watermark,
// 2 seconds behind the latest time, passes it.
const counts = events
  .withWatermark('at', '2 seconds')
  .groupBy(F.window('at', '5 seconds'))
  .count();

// Try 'append' and 'complete' too.
const query = await counts.writeStream
  .outputMode('update')
  .format('console').option('truncate', false)
  .trigger({ processingTime: '2 seconds' })
  .start();
await query.awaitTermination();

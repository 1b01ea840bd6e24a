import { Seconds, StreamingContext }
  from 'shuffleboard/streaming';

// A batch every 2 seconds.
const ssc = new StreamingContext(sc, Seconds(2));

// Type into the terminal under the picture.
const lines = ssc
  .socketTextStream('localhost', 9999);
const pairs = lines
  .flatMap((line) => line.split(' '))
  .map((w) => [w, 1]);

// The last 8 seconds, every 2.
const counts = pairs.reduceByKeyAndWindow(
  (a, b) => a + b, Seconds(8), Seconds(2));
counts.print();

ssc.start();
await ssc.awaitTermination();

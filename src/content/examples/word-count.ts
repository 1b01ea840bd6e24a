// Edit anything: the picture follows.
const lines = sc.parallelize([
  'run dog run',
  'run cat run',
  'dog saw cat',
], 3);

// These only describe the work.
const words = lines
  .flatMap((line) => line.split(' '));
const pairs = words.map((w) => [w, 1]);
const counts = pairs
  .reduceByKey((a, b) => a + b, 2);

// An action runs it.
const result = await counts.collect();
for (const [w, n] of result) console.log(w, n);

// Edit anything: the picture follows as you type.
const lines = sc.parallelize(
  ['to be or', 'not to be', 'to see or'], 3);

// These only describe the work.
const words = lines
  .flatMap((line) => line.split(' '));
const pairs = words.map((w) => [w, 1]);
const counts = pairs
  .reduceByKey((a, b) => a + b, 2);

// An action runs it.
console.log(await counts.collect());

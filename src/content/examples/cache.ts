const lines = sc.parallelize(
  ['red fox', 'red hen', 'old red barn'], 3);

const words = lines
  .flatMap((line) => line.split(' '));

// Delete this line: words is computed twice.
words.cache();

// This job computes words, and stores it.
console.log(await words.count());

// This one reads the cache. lines is not needed.
const loud = words.map((w) => w.toUpperCase());
console.log(...await loud.collect());

// Drop your own text on the page, and name it here.
const lines = sc.textFile('data/lighthouse.txt');

// Words of four letters or more.
const counts = lines
  .flatMap((line) =>
    line.toLowerCase().match(/\p{L}{4,}/gu) ?? [])
  .map((word) => [word, 1])
  .reduceByKey((a, b) => a + b)
  .cache();

// top needs no sort: each partition sends
// its best five, and the driver merges them.
const best = await counts
  .map(([word, n]) => [n, word])
  .top(5);
for (const [n, word] of best) console.log(n, word);

// One file for each partition: see the Files tab.
await counts
  .map(([word, n]) => `${word},${n}`)
  .saveAsTextFile('out/counts');

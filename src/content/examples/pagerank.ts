import { HashPartitioner } from 'shuffleboard';

// Partitioned once, so no round shuffles it again.
const links = sc.textFile('data/links.txt')
  .map((line) => line.split(' '))
  .map(([from, to]) => [from, to])
  .groupByKey(new HashPartitioner(2))
  .cache();

let ranks = links.mapValues(() => 1);

for (let round = 0; round < 10; round++) {
  // A page shares its rank among its links.
  const shares = links.join(ranks).values()
    .flatMap(([targets, rank]) => targets.map(
      (to) => [to, rank / targets.length]));
  ranks = shares
    .reduceByKey((a, b) => a + b)
    .mapValues((sum) => 0.15 + 0.85 * sum);
}

const result = await ranks.collect();
result.sort((a, b) => b[1] - a[1]);
for (const [page, rank] of result) {
  console.log(page, rank.toFixed(3));
}

import { HashPartitioner } from 'shuffleboard';

const add = (a: number, b: number) => a + b;
const stock = sc
  .parallelize<[string, number]>([
    ['nut', 5], ['peg', 2], ['cam', 9],
    ['nut', 1], ['axle', 4], ['peg', 3],
  ], 2)
  .partitionBy(new HashPartitioner(2));

// The keys cannot have changed: no new shuffle.
const kept = stock.mapValues((n) => n * 2);
console.log(await kept.reduceByKey(add).collect());

// Spark cannot see that map leaves them alone.
const lost = stock.map(([k, n]) => [k, n * 2]);
console.log(await lost.reduceByKey(add).collect());

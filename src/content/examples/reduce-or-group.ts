const votes = sc.parallelize<[string, number]>(
  [...'aaabaabbabaa'].map((v) => [v, 1]), 2);

// Every vote crosses the shuffle.
const grouped = votes
  .groupByKey()
  .mapValues((ones) => ones.length);
console.log(await grouped.collect());

// Each partition adds up its own votes first,
// and sends one record for each key.
const reduced = votes
  .reduceByKey((a, b) => a + b);
console.log(await reduced.collect());

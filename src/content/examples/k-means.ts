// How long trips took, in minutes.
const trips = sc
  .parallelize([4, 6, 5, 21, 24, 19, 55, 61, 7], 3)
  .cache();

let centres = [0, 10, 30];

function nearest(x: number) {
  const gaps = centres.map((c) => Math.abs(c - x));
  return gaps.indexOf(Math.min(...gaps));
}

for (let round = 1; round <= 3; round++) {
  const means = await trips
    .map((x) => [nearest(x), [x, 1]])
    .reduceByKey((a, b) =>
      [a[0] + b[0], a[1] + b[1]])
    .mapValues(([sum, n]) => sum / n)
    .collectAsMap();
  centres = centres.map((c, i) => means.get(i) ?? c);
  console.log(round, centres);
}

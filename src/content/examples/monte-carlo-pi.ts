const darts = 1_000_000;

function landsInCircle() {
  const x = Math.random();
  const y = Math.random();
  return x * x + y * y < 1;
}

// Change the number of executors, and watch
// these eight tasks in the timeline.
const throws = sc.range(0, darts, 1, 8);
const hits = throws.filter(landsInCircle);

const share = (await hits.count()) / darts;
console.log('π is about', 4 * share);

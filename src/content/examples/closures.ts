const numbers = sc.parallelize([1, 2, 3, 4], 2);

// Each task gets its own copy of total,
// so the driver's stays at 0.
let total = 0;
await numbers.foreach((n) => {
  total += n;
  console.log('my total is', total);
});
console.log('variable:', total);

// Tasks add to an accumulator; the driver reads.
const sum = sc.longAccumulator('sum');
await numbers.foreach((n) => sum.add(n));
console.log('accumulator:', sum.value);

const numbers = sc.parallelize(
  [1, 2, 3, 4, 5, 6, 7, 8, 9], 3);

const squares = numbers.map((n) => {
  console.log('squaring', n);
  return n * n;
});
console.log('Defined. Nothing is squared yet.');

// take needs two records, so only two are made.
// The other partitions are never touched.
console.log(await squares.take(2));

// No action asks for this one: it stays empty.
squares.filter((n) => n % 2 === 1);

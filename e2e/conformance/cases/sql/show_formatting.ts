// compare: output
// The twin of show_formatting.py, which prints as Python does so that they share Spark's answer.

const notes = spark.createDataFrame([
  [1, 'exactly twenty chars', true], [22, 'twenty-one characters', null], [333, null, false], [4444, 'tab\tand\nnewline', true], [5, '', false],
], ['n', 'note', 'ok']);
console.log('default');
await notes.show();
console.log('truncate=False');
await notes.show(20, false);
console.log('two rows, truncate=6');
await notes.show(2, 6);
console.log('one row, truncate=3');
await notes.show(1, 3);
console.log('vertical');
await notes.show(3, true, true);
console.log('vertical, untruncated');
await notes.limit(2).show(20, false, true);
console.log('no rows');
await notes.filter('n < 0').show();
await notes.filter('n < 0').show(20, true, true);
console.log('twenty by default');
await spark.range(21).show();

console.log('wide characters');
const towns = spark.createDataFrame([['青岛', 'café'], ['サッポロ', '한국어'], ['Oslo', '一二三四五六七八九十'.repeat(3)]], ['城市', 'x']);
await towns.show();
await towns.show(20, false);

console.log('doubles and floats');
const values = [1, 0.1 + 0.2, 9999999, 1e7, 0.001, 0.00012, -0, 12345678.25, NaN, -Infinity];
await spark.createDataFrame(values.map((value) => [value, value]), 'd double, f float').show();

console.log('nested and other types');
const mixed = spark.createDataFrame([
  [[1, null], new Map([['k', [0.5]]]), { p: 'x' }, new Date('2020-02-09'), new Date('2020-02-09T08:00:01.25'), Uint8Array.of(65, 15)],
  [[], new Map(), null, null, new Date('2020-02-09T00:00'), new Uint8Array()],
], 'a array<int>, m map<string,array<double>>, s struct<p:string,q:int>, d date, t timestamp, b binary');
await mixed.show(20, false);
console.log('repr', `DataFrame[${mixed.dtypes.map((pair) => pair.join(': ')).join(', ')}]`);

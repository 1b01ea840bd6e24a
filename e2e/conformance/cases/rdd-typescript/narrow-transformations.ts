// How parallelize cuts an array, and the transformations that keep records in their partition.
// compare: output, jobs

const show = (label: string, value: unknown) => console.log(label, JSON.stringify(value));

const upTo = (n: number) => Array.from({ length: n }, (_, i) => i);
show('default slices', await sc.parallelize([5, 6, 7]).glom().collect());
for (const [size, slices] of [[10, 3], [10, 4], [7, 5], [2, 5], [0, 2]]) {
  show(`${size} in ${slices}`, await sc.parallelize(upTo(size), slices).glom().collect());
}

const words = sc.parallelize(['elm', 'oak', 'willow', 'ash', '', 'birch', 'yew'], 3);
show('partitions', words.getNumPartitions());
show('map', await words.map((w) => w.toUpperCase()).glom().collect());
show('filter', await words.filter((w) => w.length === 3).glom().collect());
show('flatMap', await words.flatMap((w) => [...w.substring(0, 2)]).glom().collect());
show('mapPartitions', await words.mapPartitions((items) => [[...items].join('+')]).collect());
show('withIndex', await words.mapPartitionsWithIndex(function* (index, items) {
  for (const w of items) if (w.includes('l')) yield [index, w];
}).collect());
const pairs = words.keyBy((w) => w.length);
show('keyBy', await pairs.collect());
show('keys', await pairs.keys().collect());
show('values', await pairs.values().collect());
show('mapValues', await pairs.mapValues((w) => [...w].reverse().join('')).collect());
show('flatMapValues', await pairs.flatMapValues((w) => [...w].filter((c) => 'aeiou'.includes(c))).glom().collect());

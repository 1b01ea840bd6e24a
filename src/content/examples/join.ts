const owners = sc.parallelize<[number, string]>(
  [[1, 'Ada'], [2, 'Bo'], [3, 'Cy']], 2);

const pets = sc.parallelize<[number, string]>(
  [[2, 'cat'], [1, 'newt'], [2, 'dog']], 2);

// Cy has no pet, and drops out.
// Try leftOuterJoin to keep every owner.
const homes = owners.join(pets);

for (const [id, pair] of await homes.collect()) {
  console.log(id, pair);
}

// Sent once to each executor, not with each task.
const cities = sc.broadcast(new Map([
  ['LIM', 'Lima'],
  ['NBO', 'Nairobi'],
  ['OSL', 'Oslo'],
]));

const flights = sc.parallelize<[string, number]>([
  ['OSL', 120], ['LIM', 210], ['NBO', 95],
  ['OSL', 80], ['XXX', 12], ['LIM', 160],
], 3);

// The flights stay where they are: one stage.
const named = flights.map(([code, seats]) =>
  [cities.value.get(code) ?? 'unknown', seats]);

console.log(await named.collect());

import { KMeans } from 'shuffleboard/ml';

// Three round clouds of points.
const clouds = [[2, 2], [7, 3], [4.5, 7]];

const points = sc.range(0, 150).map((n) => {
  const [x, y] = clouds[n % 3];
  const reach = Math.sqrt(n) / 6;
  return [x + reach * Math.cos(n * 0.8),
          y + reach * Math.sin(n * 0.8)];
});

// A poor start, so that there is a way to go.
// Play the rounds in the Iterations panel.
const model = await new KMeans({ k: 3 })
  .setInitMode('random').setSeed(6).fit(points);

const centres = model.clusterCenters()
  .map(({ values }) => values)
  .sort(([a], [b]) => a - b);
for (const [x, y] of centres) {
  console.log(x.toFixed(1), y.toFixed(1));
}

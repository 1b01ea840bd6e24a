import math

from pyspark.mllib.clustering import KMeans

# Three round clouds of points.
clouds = [(2, 2), (7, 3), (4.5, 7)]

def point(n):
    x, y = clouds[n % 3]
    reach = math.sqrt(n) / 6
    return [x + reach * math.cos(n * 0.8),
            y + reach * math.sin(n * 0.8)]

points = sc.range(0, 150).map(point)

# A poor start, so that there is a way to go.
# Play the rounds in the Iterations panel.
model = KMeans.train(
    points, 3, initializationMode="random", seed=6)

for x, y in sorted(map(tuple, model.clusterCenters)):
    print(f"{x:.1f} {y:.1f}")

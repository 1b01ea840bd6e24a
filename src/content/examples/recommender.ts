import { ALS } from 'shuffleboard/ml';

// Users 1-3 like items 1-3, and the others 4-6.
const ratings = spark.createDataFrame([
  [1, 1, 5], [1, 2, 4], [1, 4, 1], [1, 5, 2],
  [2, 1, 4], [2, 3, 5], [2, 4, 2], [2, 6, 1],
  [3, 2, 5], [3, 3, 4], [3, 5, 1], [4, 1, 1],
  [4, 4, 5], [4, 5, 4], [5, 2, 2], [5, 4, 4],
  [5, 6, 5], [6, 3, 1], [6, 5, 5], [6, 6, 4],
], ['user', 'item', 'rating']);

// Each round solves for the items, then the users.
const als = new ALS({
  rank: 2, maxIter: 8, regParam: 0.05,
});
const model = await als.fit(ratings);

const unrated = spark.createDataFrame(
  [[1, 3], [1, 6], [4, 3], [4, 6]],
  ['user', 'item']);
await model.transform(unrated).show();

import { ALS } from 'shuffleboard/ml';

// A row for each user, and a column for each item.
const stars = [
  [5, 4, null, 1, 2, null],
  [4, 5, 5, 2, 1, 1],
  [5, 5, 4, 1, 1, 2],
  [1, 2, null, 5, 4, null],
  [1, 2, 1, 4, 5, 5],
  [2, 1, 1, 5, 5, 4],
];
const cells = spark.createDataFrame(
  stars.flatMap((row, user) => row.map(
    (rating, item) => [user, item, rating])),
  ['user', 'item', 'rating']);

// Each round solves for the items, then the users.
// The seed picks the start. A few starts get stuck.
const als = new ALS({
  rank: 2, maxIter: 10, regParam: 0.01, seed: 2,
});
const model = await als.fit(cells.na.drop());

await model.transform(cells.where('rating is null'))
  .selectExpr('user', 'item',
              'round(prediction) as stars')
  .sort('user', 'item').show();

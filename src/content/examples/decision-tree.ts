import {
  DecisionTreeClassifier, VectorAssembler,
} from 'shuffleboard/ml';

const days = spark.createDataFrame([
  [18, 5, 0, 1], [22, 12, 0, 1], [15, 30, 0, 0],
  [9, 8, 0, 1], [3, 10, 0, 0], [20, 6, 7, 0],
  [25, 9, 1, 1], [12, 35, 4, 0], [17, 14, 9, 0],
  [1, 4, 0, 0], [14, 18, 1, 1], [19, 40, 0, 0],
], ['degrees', 'wind', 'rain', 'walked']);
const weather = new VectorAssembler()
  .setInputCols(['degrees', 'wind', 'rain'])
  .setOutputCol('features');

// One job counts the rows for a whole level.
const tree = await new DecisionTreeClassifier()
  .setLabelCol('walked')
  .fit(weather.transform(days));

// The first line is a heading, with the model's id.
const rules = tree.toDebugString.split('\n').slice(1);
console.log(rules.join('\n'));

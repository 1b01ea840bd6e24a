import { functions as F } from 'shuffleboard/sql';

const sales = spark.createDataFrame([
  ['tea', 3], ['jam', 1], ['tea', 2], ['egg', 6],
  ['jam', 4], ['tea', 5], ['egg', 2], ['jam', 2],
], 'item string, sold int');

// The filter is written last, and runs first.
// The Plan tab shows which rule moves it.
const totals = sales.groupBy('item')
  .agg(F.sum('sold').as('total'))
  .where("item != 'egg'");

await totals.show();

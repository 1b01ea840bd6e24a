// The twin of ml.py.
import * as ml from 'shuffleboard/ml';
import { expr, when, type DataFrame } from 'shuffleboard/sql';
import { isWanted, size, time } from './timing.ts';

type Stage = [name: string, params: object];
type Fit = [...Stage, quality: string, method?: string];

const { tables, warmUp } = JSON.parse(args[2]);

function make([name, params]: Stage) {
  const stage = new (Reflect.get(ml, name))();
  for (const [param, value] of Object.entries(params)) {
    const [varied, values] = value.grid ?? [];
    const grid = values?.map((each: number) => new Map([[stage.getEstimator().getParam(varied), each]]));
    stage.set(stage.getParam(param), grid ?? (value.stage ? make(value.stage) : value));
  }
  return stage;
}

async function apply(stages: Stage[], table: DataFrame): Promise<DataFrame> {
  return (await new ml.Pipeline().setStages(stages.map(make)).fit(table)).transform(table);
}

async function fit(table: DataFrame, [name, params, quality, method]: Fit): Promise<number> {
  const stage: Stage = [name.split('-')[0], params];
  let result = await (method ? make(stage)[method](table) : apply([stage], table));
  if (quality.includes('entries'))
    result = result.withColumn('entries', when(expr('id % 999 = 0'), ml.vectorToArray('output')));
  result.createOrReplaceTempView('result');
  return Object.values((await spark.sql(quality).collect())[0])[0];
}

async function cached(query: string, stages: Stage[], rows: number): Promise<DataFrame> {
  const table = (await apply(stages, spark.sql(query.replaceAll('SIZE', String(rows))))).cache();
  await table.count();
  return table;
}

for (const { query, stages, fits } of tables) {
  if (!fits.some(([name]: Fit) => isWanted(name))) continue;
  const [table, small] = [await cached(query, stages, size), warmUp && (await cached(query, stages, warmUp))];
  for (const each of fits) await time(each[0], () => fit(table, each), small ? () => fit(small, each) : undefined);
  spark.catalog.clearCache();
}

// The twin of ml.py.
import * as ml from 'shuffleboard/ml';
import type { DataFrame } from 'shuffleboard/sql';
import { isWanted, size, time } from './timing.ts';

type Stage = [name: string, params: object];

async function apply(stages: Stage[], table: DataFrame): Promise<DataFrame> {
  const made = stages.map(([name, params]) => new (Reflect.get(ml, name))(params));
  return (await new ml.Pipeline().setStages(made).fit(table)).transform(table);
}

for (const { query, stages, fits } of JSON.parse(args[2])) {
  if (!fits.some(([name]: Stage) => isWanted(name))) continue;
  const table = (await apply(stages, spark.sql(query.replaceAll('SIZE', size)))).cache();
  await table.count();
  for (const [name, params, quality] of fits) {
    await time(name, async () => {
      (await apply([[name.split('-')[0], params]], table)).createOrReplaceTempView('result');
      return Object.values((await spark.sql(quality).collect())[0])[0];
    });
  }
  table.unpersist();
}

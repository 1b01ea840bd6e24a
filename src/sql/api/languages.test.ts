// Keeps the DataFrame APIs of TypeScript and Python level.
import { expect, test } from 'vitest';
import { runProgram } from '../../host/node/run-program.ts';

/** An object of each class, as both languages can write it. */
const OBJECTS = {
  DataFrame: 'df',
  Column: "F.col('id')",
  GroupedData: 'df.groupBy()',
  DataFrameNaFunctions: 'df.na',
  DataFrameStatFunctions: 'df.stat',
  DataFrameReader: 'spark.read',
  DataFrameWriter: 'df.write',
  SparkSession: 'spark.newSession()',
  Catalog: 'spark.catalog',
  Window: 'Window',
  functions: 'F',
};

/** What Spark has in PySpark and not in Scala, or has there by another name. */
const PYTHON_ONLY: Record<string, string> = {
  DataFrame: `approxQuantile corr cov crosstab display drop_duplicates dropna fillna freqItems groupby is_cached
    mapInArrow mapInPandas registerTempTable replace sampleBy sql_ctx subtract toArrow toPandas`,
  Column: 'astype endswith startswith',
  GroupedData: 'apply applyInArrow applyInPandas applyInPandasWithState cogroup',
  SparkSession: 'Builder active builder getActiveSession',
  Catalog: 'createExternalTable registerFunction',
  functions: 'Column PandasUDFType UserDefinedFunction pandas_udf',
};
const TYPESCRIPT_ONLY: Record<string, string> = {
  DataFrame: 'as col except frame',
  Column:
    'and as divide endsWith equalTo geq gt leq lt minus mod multiply negate not notEqual or plus startsWith syntax',
};

const entries = Object.entries(OBJECTS).map(([name, code]) => `'${name}': ${code}`);

const PYTHON = `import json
from pyspark.sql import Window, functions as F
df = spark.range(1)
def offered(owner):
    names = [name for name in dir(owner) if name[0] != '_' and name != 'id']
    return [name for name in names if not isinstance(getattr(type(owner), name, None) or getattr(owner, name), Refusal)]
from pyspark.core.unsupported import Refusal
print(json.dumps({name: offered(owner) for name, owner in {${entries}}.items()}))`;

const TYPESCRIPT = `import { Window, functions as F } from 'shuffleboard/sql';
const df = spark.range(1);
const all = (owner) => (owner && owner !== Object.prototype ? [...Object.getOwnPropertyNames(owner), ...all(Object.getPrototypeOf(owner))] : []);
const offered = (owner) => all(owner).filter((name) => !['constructor', 'toString'].includes(name) && owner[name]?.name !== 'refuse');
console.log(JSON.stringify(Object.fromEntries(Object.entries({${entries}}).map(([name, owner]) => [name, offered(owner)]))));`;

async function printed(code: string, language: 'python' | 'typescript') {
  const { output, error } = await runProgram(code, language === 'python' ? { language, path: 'main.py' } : {});
  expect(error).toBeNull();
  return output;
}

test('each language has the methods of the other', async () => {
  const python: Record<string, string[]> = JSON.parse(await printed(PYTHON, 'python'));
  const typescript: Record<string, string[]> = JSON.parse(await printed(TYPESCRIPT, 'typescript'));
  const lacking = (own: typeof python, other: typeof python, excused: Record<string, string>, names: string[]) =>
    names.flatMap((owner) =>
      own[owner]
        .filter((name) => !other[owner].includes(name) && !excused[owner]?.split(/\s+/).includes(name))
        .map((name) => `${owner}.${name}`),
    );
  expect(lacking(python, typescript, PYTHON_ONLY, Object.keys(OBJECTS))).toEqual([]);
  // The other classes have members that only the type checker hides.
  expect(lacking(typescript, python, TYPESCRIPT_ONLY, Object.keys(TYPESCRIPT_ONLY))).toEqual([]);
}, 120_000);

test('the same calls give the same answers and errors', async () => {
  const source = `spark.sql("SELECT * FROM VALUES ('a', 1, 2), ('b', 3, 4), ('b', 3, 4) t(k, x, \`y.z\`)")`;
  const calls = [
    'df.transpose()',
    "df.select(df.colRegex('`[kx]`'))",
    "df.dropDuplicates(['y.z']).orderBy('k')",
    "df.groupingSets([['k'], []], 'k').agg({'x': 'mean'}).orderBy('k')",
    "df.groupingSets([['x']], 'k').count()",
    "df.groupBy().sum('k')",
    "df.rollup('k').pivot('x', [1]).count()",
    "df.filter(F.col('x').isin(spark.range(2)))",
    "df.select(spark.range(1).scalar().alias('n'), spark.range(0).exists().alias('any'))",
    "df.observe('metrics', F.col('x'))",
    "df.withMetadata('x', {'unit': 'kg'}).describe()",
    "df.alias('a').filter(df.alias('b').filter(F.expr('b.x = 3').eqNullSafe(F.expr('a.x = 1').outer())).filter('b.x > 1').exists())",
    "spark.range(2).alias('a').lateralJoin(df.filter(F.col('x').eqNullSafe(F.col('a.id').outer())))",
    "df.select(F.col('id').outer())",
    'df.sample(1.5)',
  ];
  const python = `from pyspark.sql import functions as F
df = ${source}
for call in [${calls.map((call) => `lambda: ${call}`)}]:
    try: call().show()
    except Exception as error: print(str(error).split()[0])`;
  const typescript = `import { functions as F } from 'shuffleboard/sql';
const df = ${source};
for (const call of [${calls.map((call) => `() => ${call}`)}])
  try { await (await call()).show(); } catch (error) { console.log(error.message.split(' ')[0]); }`;
  const output = await printed(typescript, 'typescript');
  expect(output.match(/^\[.*/gm)).toHaveLength(6);
  expect(await printed(python, 'python')).toBe(output);
}, 120_000);

test('an observation is filled by the job of the action', async () => {
  const { output, events } = await runProgram(`import { Observation, functions as F } from 'shuffleboard/sql';
    const seen = new Observation();
    await spark.range(0, 10, 1, 3).observe(seen, F.sum('id').as('total')).coalesce(2).filter('id < 2').collect();
    console.log(seen.get.total);`);
  expect(output).toBe('45\n');
  expect(events.filter(({ type }) => type === 'jobStarted')).toHaveLength(1);
});

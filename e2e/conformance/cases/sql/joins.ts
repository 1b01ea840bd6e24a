// compare: output
// The twin of joins.py, which prints as Python does so that they share Spark's answer.
import { col, type DataFrame } from 'shuffleboard/sql';

const repr = (value: unknown): string =>
  Array.isArray(value) ? `[${value.map(repr).join(', ')}]` : typeof value === 'string' ? `'${value}'` : String(value ?? 'None');
const tuple = (row: object) => `(${Object.values(row).map(repr).join(', ')}${Object.keys(row).length === 1 ? ',' : ''})`;
async function rows(label: string, df: DataFrame) {
  const all = await df.toDF(...df.columns.map((_, at) => `c${at}`)).collect();
  console.log(label, repr(df.columns), `[${all.map(tuple).sort().join(', ')}]`);
}

const pets = spark.createDataFrame([['Rex', 1], ['Mog', 1], ['Zed', 3], ['Stray', null]], ['name', 'home']);
const homes = spark.createDataFrame([[1, 'Mill'], [2, 'Barn'], [null, 'Van']], ['home', 'name']);
const [petHome, home] = [pets.col('home'), homes.col('home')];

for (const how of ['inner', 'left', 'right_outer', 'full', 'left_semi', 'anti']) await rows(how, pets.join(homes, 'home', how));
await rows('a condition keeps both keys', pets.join(homes, petHome.equalTo(home), 'outer'));
await rows('list of names', pets.join(pets.filter('home = 1'), ['home', 'name']));
await rows('list of conditions', pets.join(homes, petHome.equalTo(home).and(pets.col('name').notEqual('Rex')), 'left'));
await rows('null-safe', pets.join(homes, petHome.eqNullSafe(home)).select(pets.col('name'), homes.col('name').as('at')));
await rows('inequality', pets.join(homes.hint('broadcast'), petHome.gt(home)).drop(home).drop(pets.col('name')));
await rows("each side's key after a join by name", pets.join(homes, 'home', 'full').select('home', petHome, home));
console.log('cross', await pets.crossJoin(homes).count(), repr(pets.join(homes).columns));

const housemates = col('a.home').equalTo(col('b.home')).and(col('a.name').lt(col('b.name')));
await rows('self join', pets.alias('a').join(pets.alias('b'), housemates).select('a.name', 'b.*'));
const sizes = pets.groupBy('home').count();
await rows('with its own summary', pets.join(sizes, petHome.equalTo(sizes.col('home'))).select('name', 'count'));

const both = pets.join(homes, 'home');
console.log('dropping by name drops both', repr(both.drop('name').columns));
console.log('duplicate names');
await both.orderBy(pets.col('name')).show();

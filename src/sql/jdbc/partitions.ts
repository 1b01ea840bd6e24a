// How a table is cut into partitions by the ranges of a column.
import { errors } from '../../messages/en/errors/servers.ts';
import { AnalysisException } from '../errors.ts';
import { isNumeric, LONG, STRING, type Field } from '../types/data-type.ts';
import { simpleString } from '../types/type-text.ts';
import { casterOf } from '../values/cast.ts';
import { divideRounded, type Rounding } from '../values/decimal.ts';
import { toLong, type Long } from '../values/long.ts';
import { invalidOption, type JdbcSettings } from './settings.ts';

const PLACES = 10n ** 18n;

const divided = (a: bigint, b: bigint, rounding?: Rounding): bigint =>
  BigInt(divideRounded(toLong(a), toLong(b), rounding));

/** Where each partition but the first begins. As in Spark, the two at the ends share what does not divide evenly. */
export function boundaries(lower: bigint, upper: bigint, wanted: number): bigint[] {
  const span = upper - lower;
  const count = span < wanted ? span : BigInt(wanted);
  if (count <= 1) return [];
  // Spark divides each bound to 18 places, which decides how half of an odd remainder is rounded.
  const share = (bound: bigint): bigint => divided(bound * PLACES, count, 'halfEven');
  const precise = share(upper) - share(lower);
  const start = lower + divided((precise % PLACES) * count, 2n * PLACES);
  return Array.from({ length: Number(count) - 1 }, (_, at) => start + BigInt(at + 1) * (precise / PLACES));
}

function partitionColumn({ isSameName, dialect }: JdbcSettings, fields: Field[], wanted: string): Field {
  const found = fields.find(({ name }) => isSameName(name, wanted) || isSameName(dialect.quoteName(name), wanted));
  if (!found) {
    const message = `The partitionColumn ${wanted} is not among the columns: ${fields.map(({ name }) => name).join(', ')}.`;
    throw new AnalysisException('COLUMN_NOT_FOUND', message);
  }
  const { dataType } = found;
  if (isNumeric(dataType) || dataType.kind === 'date' || dataType.kind === 'timestamp') return found;
  const message = `Partition column type should be numeric, date, or timestamp, but ${simpleString(dataType)} found.`;
  throw new AnalysisException('INVALID_PARTITION_COLUMN_DATA_TYPE', message);
}

/** Every row meets exactly one of them. The bounds set the ranges' width, and leave no row out. */
export function partitionConditions(settings: JdbcSettings, fields: Field[]): (string | null)[] {
  const [name, ...bounds] = ['partitionColumn', 'lowerBound', 'upperBound'].map((option) => settings.text(option));
  if ([name, ...bounds].every((given) => given === undefined)) return [null];
  if (name === undefined || [...bounds, settings.text('numPartitions')].includes(undefined))
    throw invalidOption(errors.partitionOptions());
  if (settings.text('query'))
    throw invalidOption("The options query and partitionColumn do not go together. Use dbtable, as '(SELECT …) AS t'.");
  const found = partitionColumn(settings, fields, name);
  const type = isNumeric(found.dataType) ? LONG : found.dataType;
  const [lower, upper] = bounds.map((text) => BigInt(casterOf(STRING, type, 'ansi', settings.timeZone)(text) as Long));
  const wanted = settings.whole('numPartitions', 0);
  if (lower > upper && wanted > 1)
    throw invalidOption(`The lowerBound ${bounds[0]} is above the upperBound ${bounds[1]}.`);
  const [column, write] = [settings.dialect.quoteName(found.name), settings.dialect.constant(type)];
  const edges = boundaries(lower, upper, wanted).map((edge) => write(toLong(edge) as never));
  if (edges.length === 0) return [null];
  const between = edges.slice(1).map((edge, at) => `${column} >= ${edges[at]} AND ${column} < ${edge}`);
  return [`${column} < ${edges[0]} OR ${column} IS NULL`, ...between, `${column} >= ${edges.at(-1)}`];
}

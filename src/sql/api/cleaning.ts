// DataFrame methods that are shorthand for a query: missing values, samples and splits.
import type { Site } from '../../engine/events/schema.ts';
import { randomSeed } from '../../engine/random/seeded-random.ts';
import { illegalArgument } from '../errors.ts';
import { literal, type Attribute } from '../expressions/expression.ts';
import { call, convert, named, type Syntax } from '../expressions/syntax.ts';
import { containsType, DOUBLE, INT, isFloating, isNumeric, LONG, VOID, type DataType } from '../types/data-type.ts';
import type { Frame } from './frame.ts';

/** Without one, a seed is drawn. */
type Seed = number | null;

const NULL = literal(null, VOID);

/** These columns, or all. */
export function columnsOf(frame: Frame, names?: readonly string[] | null): Attribute[] {
  return (
    names?.map((name) => frame.output.find((own) => own.name === name) ?? (frame.column(name) as Attribute)) ??
    frame.output
  );
}

const withoutNaN = (column: Attribute): Syntax =>
  isFloating(column.type) ? call('nanvl', column, convert(NULL, column.type)) : column;
const isSameKind = (a: DataType, b: DataType): boolean => a.kind === b.kind || (isNumeric(a) && isNumeric(b));
const typeOf = (value: Syntax): DataType => ('type' in value ? value.type : VOID);

function changing(frame: Frame, site: Site | null, change: (column: Attribute) => Syntax | false | undefined): Frame {
  const items = frame.output.map((column) => {
    const changed = change(column);
    return changed ? named(changed, column.name) : column;
  });
  return frame.derive(site, 'select', { items });
}

/** Keeps the rows with at least this many values that are neither NULL nor NaN. */
export function dropMissing(
  frame: Frame,
  site: Site | null,
  least: number | 'any' | 'all',
  names?: string[] | null,
): Frame {
  if (typeof least === 'string' && least !== 'any' && least !== 'all')
    throw illegalArgument('VALUE_NOT_ANY_OR_ALL', `Value for \`how\` must be 'any' or 'all', got '${least}'.`);
  const columns = columnsOf(frame, names);
  const wanted = literal(least === 'any' ? columns.length : least === 'all' ? 1 : least, INT);
  return frame.derive(site, 'filter', { condition: call('atleastnnonnulls', wanted, ...columns) });
}

/** One value fills only the columns of its own kind; a value for each name is cast to its column's type. */
export function fillMissing(
  frame: Frame,
  site: Site | null,
  value: Syntax | [string, Syntax][],
  names?: string[] | null,
): Frame {
  const chosen = columnsOf(frame, Array.isArray(value) ? value.map(([name]) => name) : names);
  return changing(frame, site, (column) => {
    const at = chosen.findIndex(({ id }) => id === column.id);
    const filler = at >= 0 && (Array.isArray(value) ? value[at][1] : isSameKind(typeOf(value), column.type) && value);
    return filler && call('coalesce', withoutNaN(column), convert(filler, column.type));
  });
}

export function replaceValues(
  frame: Frame,
  site: Site | null,
  pairs: [Syntax, Syntax][],
  names?: string[] | null,
): Frame {
  const chosen = columnsOf(frame, names);
  return changing(frame, site, (column) => {
    const own = pairs.filter(
      ([from]) => isSameKind(typeOf(from), column.type) && chosen.some(({ id }) => id === column.id),
    );
    return (
      own.length > 0 &&
      call('case', ...own.flatMap(([from, to]) => [call('=', column, from), convert(to, column.type)]), column)
    );
  });
}

export function sample(frame: Frame, site: Site | null, withReplacement: boolean, upper: number, seed?: Seed): Frame {
  if (!(upper >= 0) || (upper > 1 && !withReplacement)) {
    const range = withReplacement ? 'at least 0' : 'from 0 to 1 without replacement';
    throw illegalArgument('INVALID_FRACTION_VALUE', `Sampling fraction (${upper}) must be ${range}.`);
  }
  return frame.derive(site, 'sample', { lower: 0, upper, withReplacement, seed: seed ?? randomSeed() });
}

/** Each partition is sorted first, so that every split sees its rows in the same order and draws the same numbers. */
export function randomSplit(frame: Frame, site: Site | null, weights: number[], given?: Seed): Frame[] {
  const seed = given ?? randomSeed();
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  if (!(total > 0) || weights.some((weight) => weight < 0))
    throw illegalArgument('VALUE_NOT_POSITIVE', 'Weights must be positive.');
  const orders = frame.output.filter(({ type }) => !containsType(type, ({ kind }) => kind === 'map'));
  const sorted = frame.derive(site, 'sort', { orders, isGlobal: false });
  let upper = 0;
  return weights.map((weight) =>
    sorted.derive(site, 'sample', { lower: upper, upper: (upper += weight / total), withReplacement: false, seed }),
  );
}

/** Keeps each row with the chance that is listed for its value, and none whose value is not listed. */
export function sampleBy(
  frame: Frame,
  site: Site | null,
  column: Syntax,
  chances: [Syntax, number][],
  seed?: Seed,
): Frame {
  const cases = chances.flatMap(([value, chance]) => [call('<=>', column, value), literal(chance, DOUBLE)]);
  const condition = call(
    '<',
    call('rand', literal(seed ?? randomSeed(), LONG)),
    call('case', ...cases, literal(0, DOUBLE)),
  );
  return frame.derive(site, 'filter', { condition });
}

// What `GroupedData` does, in every language.
import type { Site } from '../../engine/events/schema.ts';
import { errors } from '../../messages/en/errors/sql.ts';
import { AnalysisException } from '../errors.ts';
import { textOf } from '../expressions/expression-text.ts';
import { literal } from '../expressions/expression.ts';
import { call, columnNamed, named, type Syntax } from '../expressions/syntax.ts';
import { checkSetCount } from '../plan/query.ts';
import { INT, isNumeric } from '../types/data-type.ts';
import type { Frame } from './frame.ts';

export interface Groups {
  keys: Syntax[];
  /** For a rollup, a cube or grouping sets: the positions in `keys` of each set. */
  sets?: number[][];
  pivot?: { column: Syntax; values: Syntax[] };
}

const OTHER_NAMES = new Map(Object.entries({ average: 'avg', mean: 'avg', size: 'count', std: 'stddev' }));

/** The positions among `keys` of each set's columns. */
export function groupingSets(sets: Syntax[][], keys: Syntax[]): number[][] {
  const texts = keys.map((key) => textOf(key));
  const positionOf = (column: Syntax): number => {
    if (texts.includes(textOf(column))) return texts.indexOf(textOf(column));
    const message = `"${textOf(column)}" is in a grouping set, but not among the grouping columns (${texts.join(', ')}).`;
    throw new AnalysisException('GROUPING_COLUMN_MISMATCH', message);
  };
  checkSetCount(sets.length);
  return sets.map((set) => set.map(positionOf));
}

export function aggregateGroups(frame: Frame, site: Site | null, groups: Groups, aggregates: Syntax[]): Frame {
  const { keys, sets, pivot } = groups;
  if (!pivot) return frame.derive(site, 'select', { items: [...keys, ...aggregates], grouping: { keys, sets } });
  if (!sets) return frame.derive(site, 'pivot', { ...pivot, keys, aggregates });
  throw new AnalysisException('UNSUPPORTED_FEATURE.PIVOT_AFTER_GROUP_BY', errors.strayPivot());
}

export const aggregateNamed = (column: string, name: string): Syntax =>
  call(OTHER_NAMES.get(name.toLowerCase()) ?? name, columnNamed(column));

/** Each pair is the name of a column and that of a function. */
export function aggregateByNames(frame: Frame, site: Site | null, groups: Groups, pairs: [string, string][]): Frame {
  const calls = pairs.map(([column, name]) => aggregateNamed(column, name));
  return aggregateGroups(frame, site, groups, calls);
}

/** Gives one function each of these columns, or with none every numeric one. */
export function aggregateNumbers(
  frame: Frame,
  site: Site | null,
  groups: Groups,
  name: string,
  columns: Syntax[],
): Frame {
  const stray = frame.derive(site, 'select', { items: columns }).output.find(({ type }) => !isNumeric(type));
  if (stray) throw new AnalysisException('NOT_NUMERIC', errors.notNumeric(stray.name));
  const chosen = columns.length > 0 ? columns : frame.output.filter(({ type }) => isNumeric(type));
  const calls = chosen.map((column) => call(name, column));
  return aggregateGroups(frame, site, groups, calls);
}

export const countGroups = (frame: Frame, site: Site | null, groups: Groups): Frame =>
  aggregateGroups(frame, site, groups, [named(call('count', literal(1, INT)), 'count')]);

export async function countRows(frame: Frame, site: Site | null): Promise<number> {
  const rows = await countGroups(frame, site, { keys: [] }).rows(site, 'count');
  return rows.row(0)[0] as number;
}

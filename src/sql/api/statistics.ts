// Summaries of a DataFrame, as queries.
import type { Site } from '../../engine/events/schema.ts';
import { errors } from '../../messages/en/errors/sql.ts';
import { AnalysisException, illegalArgument } from '../errors.ts';
import { literal, type Attribute } from '../expressions/expression.ts';
import { call, convert, named, nameOf, STAR, type Syntax } from '../expressions/syntax.ts';
import { arrayOf, DOUBLE, INT, isNumeric, STRING } from '../types/data-type.ts';
import { columnsOf, fillMissing } from './cleaning.ts';
import type { Frame } from './frame.ts';

const DESCRIBED = ['count', 'mean', 'stddev', 'min', 'max'];
const SUMMARISED = ['count', 'mean', 'stddev', 'min', '25%', '50%', '75%', 'max'];

function statisticOf(name: string, column: Attribute): Syntax {
  const number = column.type.kind === 'string' ? convert(column, DOUBLE, true) : column;
  if (/^[\d.]+%$/.test(name)) return call('percentile_approx', number, literal(Number.parseFloat(name) / 100, DOUBLE));
  if (name === 'mean' || name === 'stddev') return call(name, number);
  if (/^(count|min|max|count_distinct|approx_count_distinct)$/.test(name)) return call(name, column);
  throw illegalArgument('UNRECOGNIZED_STATISTIC', `${name} is not a recognised statistic.`);
}

/** A row for each statistic, of the numeric and string columns. */
export function summary(frame: Frame, site: Site | null, given: string[], names?: string[] | null): Frame {
  const statistics = given.length > 0 ? given : SUMMARISED;
  const columns = columnsOf(frame, names).filter(({ type }) => isNumeric(type) || type.kind === 'string');
  const cells = statistics.flatMap((name) => [
    literal(name, STRING),
    ...columns.map((column) => convert(statisticOf(name.toLowerCase(), column), STRING)),
  ]);
  const arg = call('stack', literal(statistics.length, INT), ...cells);
  return frame.derive(site, 'select', {
    items: [{ kind: 'as', arg, names: ['summary', ...columns.map(({ name }) => name)] }],
    grouping: { keys: [] },
  });
}

/** Of these columns, or with none of all. */
export const describe = (frame: Frame, site: Site | null, names: string[]): Frame =>
  summary(frame, site, DESCRIBED, names.length > 0 ? names : null);

/** The distinct values of a column in order, which takes a job. */
export async function pivotValues(frame: Frame, site: Site | null, column: Syntax): Promise<Syntax[]> {
  const most = frame.state.conf.quantity('pivotMaxValues');
  const values = frame
    .derive(site, 'select', { items: [column] })
    .derive(site, 'distinct', {})
    .derive(site, 'sort', { orders: 'all', isGlobal: true });
  const rows = await values.limit(site, most + 1).rows(site, 'pivot');
  if (rows.length > most) throw new AnalysisException('TOO_MANY_PIVOT_VALUES', errors.tooManyPivots(most));
  return rows.rows().map(([value]) => literal(value, values.output[0].type));
}

export async function crosstab(frame: Frame, site: Site | null, first: string, second: string): Promise<Frame> {
  const [rows, column] = columnsOf(frame, [first, second]).map((each) =>
    call('coalesce', convert(each, STRING), literal('null', STRING)),
  );
  const pairs = frame.derive(site, 'select', { items: [named(rows, `${first}_${second}`), named(column, '')] });
  const values = await pivotValues(pairs, site, nameOf(''));
  return fillMissing(
    pairs.derive(site, 'pivot', { column: nameOf(''), values, aggregates: [call('count', STAR)] }),
    site,
    literal(0, INT),
  );
}

/** For each column, the values in at least a share of the rows. Spark's estimate may hold rarer ones too. */
export function frequentItems(frame: Frame, site: Site | null, names: string[], support: number): Frame {
  const items = columnsOf(frame, names).map((column) =>
    named(call('frequent_items', column, literal(support, DOUBLE)), `${column.name}_freqItems`),
  );
  return frame.derive(site, 'select', { items });
}

/** For each column, its values at these shares, or none if it has no number. They are exact. */
export async function quantiles(
  frame: Frame,
  site: Site | null,
  names: string[],
  shares: number[],
): Promise<number[][]> {
  const items = names.map((name) => {
    const number = call('nanvl', convert(frame.column(name), DOUBLE), literal(null, DOUBLE));
    return call('percentile_approx', number, literal(shares, arrayOf(DOUBLE)));
  });
  const rows = await frame.derive(site, 'select', { items }).rows(site, 'approxQuantile');
  return rows.row(0).map((values) => (values ?? []) as number[]);
}

/** As in Spark, NULL counts as 0 here. */
export async function ofPair(
  frame: Frame,
  site: Site | null,
  statistic: 'corr' | 'cov',
  names: string[],
): Promise<number> {
  const args = names.map((name) => call('coalesce', frame.column(name), literal(0, DOUBLE)));
  const items = [call(statistic === 'cov' ? 'covar_samp' : statistic, ...args)];
  const [result] = (await frame.derive(site, 'select', { items }).rows(site, statistic)).row(0);
  return (result as number | null) ?? (statistic === 'cov' ? 0 : NaN);
}

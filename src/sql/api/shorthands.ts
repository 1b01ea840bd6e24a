// Small DataFrame methods that every language has.
import type { Site } from '../../engine/events/schema.ts';
import { illegalArgument } from '../errors.ts';
import { textOf } from '../expressions/expression-text.ts';
import { call, named, nameOf, STAR, type Syntax } from '../expressions/syntax.ts';
import type { Batch } from '../operators/batch.ts';
import { analyzed } from '../plan/query.ts';
import { renew } from '../plan/traverse.ts';
import type { Metadata } from '../types/data-type.ts';
import { quoteName } from '../types/type-text.ts';
import type { Frame } from './frame.ts';
import { inSetOrder } from './set-order.ts';

export type SubqueryForm = Extract<Syntax, { kind: 'nested' }>['form'];

/** A pattern stands between backticks. Any other text is a name. */
export const columnsMatching = (frame: Frame, text: string): Syntax =>
  /^`.+`$/s.test(text) ? { kind: 'star', parts: [], pattern: text.slice(1, -1) } : frame.column(text);

/** How SQL text refers to a plain column. */
export function nameInSql(column: Syntax): string {
  if (column.kind === 'attribute') return quoteName(column.name);
  if (column.kind === 'name') return column.parts.map(quoteName).join('.');
  throw illegalArgument(
    'VALUE_NOT_PLAIN_COLUMN_REFERENCE',
    `"${textOf(column)}" is not a plain column, such as df.age.`,
  );
}

/** The frame as an expression. IN looks for `sought`, or for the fields of a `struct` as a row. */
export function subquery({ query }: Frame, form: SubqueryForm, sought?: Syntax): Syntax {
  const args = !sought ? [] : sought.kind === 'call' && sought.name === 'struct' ? sought.args : [sought];
  return { kind: 'nested', form, query: query.kind === 'analyzed' ? analyzed(renew(query.plan)) : query, args };
}

export const withMetadata = (frame: Frame, site: Site | null, name: string, metadata: Metadata): Frame =>
  frame.withColumns(site, [[name, { kind: 'as', arg: frame.column(name), names: [name], metadata }]]);

/** A dot in one of these names is part of it. With none, all the columns count. */
export function dropDuplicates(frame: Frame, site: Site | null, names: string[]): Frame {
  // The order of the keys decides where each row lands.
  const columns = frame.output;
  const subset =
    names.length > 0
      ? inSetOrder(names).map((name) => nameOf(name))
      : inSetOrder(columns.map(({ name }) => name)).flatMap((name) => columns.filter((own) => own.name === name));
  return frame.derive(site, 'distinct', { subset });
}

export const asJson = (frame: Frame, site: Site | null): Frame =>
  frame.derive(site, 'select', { items: [named(call('to_json', call('struct', STAR)), 'value')] });

export async function lastRows(frame: Frame, site: Site | null, count: number): Promise<Batch> {
  // A count is checked as a limit is.
  frame.limit(site, count);
  const rows = await frame.rows(site, 'tail');
  return rows.slice(Math.max(0, rows.length - count), rows.length);
}

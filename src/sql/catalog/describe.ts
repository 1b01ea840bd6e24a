// The answers of DESCRIBE and SHOW.
import { SPARK_VERSION } from '../../engine/spark-version.ts';
import type { SessionState } from '../api/session-state.ts';
import { functionNames } from '../functions/registry.ts';
import type { Listing } from '../parser/statements.ts';
import { declaredTypeOf } from '../parser/types.ts';
import { fieldsOf } from '../expressions/expression.ts';
import { outputOf } from '../plan/plan.ts';
import type { Field } from '../types/data-type.ts';
import { quoteName, simpleString } from '../types/type-text.ts';
import { quoteRegex } from '../values/java-regex.ts';
import type { Value } from '../values/value.ts';
import { CATALOG_NAME, isTable, type Entry, type Notes } from './entries.ts';

/** Rows that are a function are found once earlier statements have ended. */
export type Answer = [names: string[], rows: Value[][] | (() => Value[][])];

const COLUMN_HEADS = ['col_name', 'data_type', 'comment'];

/** In a pattern, `*` is any text and `|` separates choices. */
export function matcherOf(pattern = '*'): (name: string) => boolean {
  const choices = pattern.split('|').map((choice) => choice.trim().split('*').map(quoteRegex).join('.*'));
  const expression = new RegExp(`^(?:${choices.join('|')})$`, 'iu');
  return (name) => expression.test(name);
}

export const allFunctionNames = ({ udfs }: SessionState): string[] =>
  [...new Set([...functionNames(), ...udfs.keys()])].sort();

export const columnsOfEntry = (state: SessionState, entry: Entry): Field[] => fieldsOf(outputOf(state.planOf(entry)));

export function list(state: SessionState, { of, database, pattern }: Listing): Answer {
  const isWanted = matcherOf(pattern);
  const column = (names: string[]): Value[][] => names.filter(isWanted).map((name) => [name]);
  if (of === 'FUNCTIONS') return [['function'], column(allFunctionNames(state))];
  if (of === 'CATALOGS') return [['catalog'], column([CATALOG_NAME])];
  if (of !== 'TABLES' && of !== 'VIEWS')
    return [['namespace'], column([...state.catalog.metastore.databases.keys()].sort())];
  const entries = state.catalog
    .list(database)
    .filter((each) => isWanted(each.name) && (of === 'TABLES' || !isTable(each)));
  return [
    ['namespace', of === 'VIEWS' ? 'viewName' : 'tableName', 'isTemporary'],
    entries.map((each) => [each.database, each.name, each.kind === 'TEMPORARY']),
  ];
}

const columnRow = ({ name, dataType, metadata }: Field): Value[] => [
  name,
  simpleString(declaredTypeOf({ metadata }) ?? dataType),
  metadata?.comment ?? null,
];

export const describeColumns = (fields: Field[]): Answer => [COLUMN_HEADS, fields.map(columnRow)];

export const propertyRows = ({ properties }: Notes): string[][] => Object.entries(properties).sort();

const bracketed = (items: string[]): string | undefined => (items.length > 0 ? `[${items.join(', ')}]` : undefined);
const settingsText = (pairs: unknown[][]): string | undefined => bracketed(pairs.map((pair) => pair.join('=')));

/** As Java prints a date. */
function dateText(time: number): string {
  const [weekday, day, month, year, clock] = new Date(time).toUTCString().split(/,? /);
  return `${weekday} ${month} ${day} ${clock} UTC ${year}`;
}

function detailRows(entry: Entry): Value[][] {
  const table = isTable(entry) ? entry : undefined;
  const options = Object.entries(table?.options ?? {}).filter(([name]) => name !== 'path');
  const details = {
    Catalog: CATALOG_NAME,
    Database: entry.database,
    Table: entry.name,
    'Created Time': table && dateText(table.createdAt),
    'Last Access': 'UNKNOWN',
    'Created By': `Spark ${SPARK_VERSION}`,
    Type: entry.kind,
    Provider: table?.format,
    'Num Buckets': table?.buckets?.count.toString(),
    'Bucket Columns': table?.buckets && bracketed(table.buckets.columns.map(quoteName)),
    'Sort Columns': table?.buckets && (bracketed(table.buckets.sortBy.map(quoteName)) ?? '[]'),
    Comment: entry.comment,
    'Table Properties': settingsText(propertyRows(entry)),
    Location: table && `file:${table.path}`,
    'Storage Properties': settingsText(options),
    'Partition Provider': table?.partitionBy.length ? 'Catalog' : undefined,
  };
  const rows = Object.entries(details).flatMap(([name, value]) => (value === undefined ? [] : [[name, value, '']]));
  return [['', '', ''], ['# Detailed Table Information', '', ''], ...rows];
}

export function describeEntry(state: SessionState, entry: Entry, isExtended: boolean): Answer {
  const fields = columnsOfEntry(state, entry);
  const keys = isTable(entry) ? fields.filter(({ name }) => entry.partitionBy.includes(name)) : [];
  const heads = [
    ['# Partition Information', '', ''],
    ['# col_name', ...COLUMN_HEADS.slice(1)],
  ];
  const partitioning = keys.length > 0 ? [...heads, ...keys.map(columnRow)] : [];
  const details = isExtended && entry.kind !== 'TEMPORARY' ? detailRows(entry) : [];
  return [COLUMN_HEADS, [...fields.map(columnRow), ...partitioning, ...details]];
}

export function describeDatabase({ catalog }: SessionState, given: string, isExtended: boolean): Answer {
  const database = catalog.database(given);
  const properties = propertyRows(database).map(([key, value]) => `(${key},${value})`);
  const rows = [
    ['Catalog Name', CATALOG_NAME],
    ['Namespace Name', database.name],
    ['Comment', database.comment ?? ''],
    ['Location', `file:${catalog.folderOf(given)}`],
    ['Owner', ''],
    ...(isExtended ? [['Properties', properties.length > 0 ? `(${properties.join(', ')})` : '']] : []),
  ];
  return [['info_name', 'info_value'], rows];
}

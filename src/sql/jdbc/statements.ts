// The SQL that is sent. Every column's name and every value goes through the dialect, and so stays data.
import { AnalysisException } from '../errors.ts';
import type { Expr } from '../expressions/expression.ts';
import { declaredTypeOf } from '../parser/types.ts';
import { STRING, type ArrayType, type DataType, type Field } from '../types/data-type.ts';
import type { Value } from '../values/value.ts';
import type { Scan } from './calls.ts';
import { declaredIn } from './columns.ts';
import type { Dialect, ServerColumn } from './dialect.ts';
import { invalidOption, type JdbcSettings } from './settings.ts';

/** Even in characters of four bytes, it is within MySQL 5.7's limit of 4 MB for a statement. */
const LONGEST_STATEMENT = 1_000_000;
const PATTERNS: Record<string, string[] | undefined> = {
  startswith: ['', '%'],
  endswith: ['%', ''],
  contains: ['%', '%'],
};

function writerOf(dialect: Dialect, type: DataType): (value: Value) => string {
  const write = dialect.constant(type);
  return (value) => (value === null ? 'NULL' : write(value as never));
}

/** For the filters that `pushedText` can print. */
function sqlOf(expr: Expr, dialect: Dialect): string {
  if (expr.kind === 'literal') return writerOf(dialect, expr.type)(expr.value);
  if (expr.kind === 'attribute') return dialect.quoteName(expr.name);
  const { name, args } = expr as Expr & { name: string };
  const [left, right] = [() => sqlOf(args[0], dialect), () => sqlOf(args[1], dialect)];
  const { value, type } = (args[1] ?? {}) as Expr & { value: Value };
  if (PATTERNS[name]) {
    const pattern = PATTERNS[name].join((value as string).replace(/[!%_]/g, '!$&'));
    return `(${left()} LIKE ${writerOf(dialect, STRING)(pattern)} ESCAPE '!')`;
  }
  switch (name) {
    case 'not':
      return `(NOT ${left()})`;
    case 'isnull':
      return `(${left()} IS NULL)`;
    case 'isnotnull':
      return `(${left()} IS NOT NULL)`;
    case 'in_set': {
      const items = (value as Value[]).map(writerOf(dialect, (type as ArrayType).elementType));
      return items.length > 0 ? `(${left()} IN (${items.join(', ')}))` : '(1 = 0)';
    }
    default:
      return `(${left()} ${name === '<=>' ? dialect.sameAs : name.toUpperCase()} ${right()})`;
  }
}

export function scanQuery(settings: JdbcSettings, { columns, filters, condition }: Scan): string {
  const [{ dialect, prelude, relation }, hint] = [settings, settings.text('hint')];
  if (hint && !/^\/\*\+ .* \*\/$/s.test(hint)) throw invalidOption('The option hint must be such as /*+ … */.');
  const selected = columns.map(({ name }) => dialect.quoteName(name)).join(', ') || '1';
  const tests = [...filters.map((filter) => sqlOf(filter, dialect)), ...(condition ? [`(${condition})`] : [])];
  const where = tests.length > 0 ? ` WHERE ${tests.join(' AND ')}` : '';
  return `${prelude}SELECT ${hint ? `${hint} ` : ''}${selected} FROM ${relation}${where}`;
}

export function createStatements(settings: JdbcSettings, fields: Field[]): string[] {
  const { dialect, table, isSameName } = settings;
  const declared = declaredIn(settings, 'createTableColumnTypes');
  const stray = declared.find(({ name }) => !fields.some((own) => isSameName(own.name, name)));
  if (stray)
    throw new AnalysisException('COLUMN_NOT_FOUND', `createTableColumnTypes names ${stray.name}, which is no column.`);
  const columns = fields.map((own) => {
    const given = declared.find(({ name }) => isSameName(name, own.name));
    const type = given ? (declaredTypeOf(given) ?? given.dataType) : own.dataType;
    return `${dialect.quoteName(own.name)} ${dialect.typeName(type)}${own.nullable ? '' : ' NOT NULL'}`;
  });
  const [options = '', comment] = [settings.text('createTableOptions'), settings.text('tableComment')];
  const create = `CREATE TABLE ${table} (${columns.join(', ')}) ${options}`.trimEnd();
  return comment ? [create, dialect.comment(table, writerOf(dialect, STRING)(comment))] : [create];
}

/** The table's own names for the fields, which may differ in case. */
export function targetColumns({ table, isSameName }: JdbcSettings, fields: Field[], columns: ServerColumn[]): string[] {
  const names = columns.map(({ name }) => name);
  return fields.map(({ name }) => {
    const found = names.find((own) => isSameName(own, name));
    if (found !== undefined) return found;
    const message = `The table ${table} has no column \`${name}\`. Its columns are: ${names.join(', ')}.`;
    throw new AnalysisException('COLUMN_NOT_DEFINED_IN_TABLE', message);
  });
}

/** Each has at most `batchsize` rows. */
export function* insertStatements(settings: JdbcSettings, fields: Field[], rows: Value[][]): Iterable<string> {
  const { dialect, table, batchSize } = settings;
  const opening = `INSERT INTO ${table} (${fields.map(({ name }) => dialect.quoteName(name)).join(', ')}) VALUES `;
  const writers = fields.map(({ dataType }) => writerOf(dialect, dataType));
  let [tuples, length] = [[] as string[], 0];
  for (const row of rows) {
    const tuple = `(${writers.map((write, at) => write(row[at])).join(', ')})`;
    if (tuples.length >= batchSize || (tuples.length > 0 && length + tuple.length > LONGEST_STATEMENT)) {
      yield opening + tuples.join(', ');
      [tuples, length] = [[], 0];
    }
    tuples.push(tuple);
    length += tuple.length;
  }
  if (tuples.length > 0) yield opening + tuples.join(', ');
}

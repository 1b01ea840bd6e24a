// What a scan of files takes over from the filter above it, and how Spark prints that.
import { isVolatile } from '../codegen/evaluate.ts';
import { isCall } from '../expressions/build.ts';
import { columnsText, countedText, listText, textOf } from '../expressions/expression-text.ts';
import { fieldsOf, type Attribute, type Expr } from '../expressions/expression.ts';
import { contains, readsOnly, referencesOf, subqueryNumber } from '../expressions/traverse.ts';
import type { PushedScan, ScanRequest } from '../plan/source.ts';
import { structOf } from '../types/data-type.ts';
import { simpleString } from '../types/type-text.ts';
import type { Buckets } from './storage.ts';

export interface ScannedFiles {
  format: string;
  roots: string[];
  /** The full name of their table. */
  table?: string;
  buckets?: Buckets;
  /** Whether a column's values are in the names of folders. */
  isInFolders(column: Attribute): boolean;
  /** The most characters to print of each fact. */
  longest: number;
}

const FORMAT_NAMES: Record<string, string | undefined> = { parquet: 'Parquet', text: 'Text' };

/** Each test by its name with the column first, and with the column second. */
const TESTS: Record<string, string[] | undefined> = {
  '=': ['EqualTo', 'EqualTo'],
  '<=>': ['EqualNullSafe', 'EqualNullSafe'],
  '<': ['LessThan', 'GreaterThan'],
  '<=': ['LessThanOrEqual', 'GreaterThanOrEqual'],
  '>': ['GreaterThan', 'LessThan'],
  '>=': ['GreaterThanOrEqual', 'LessThanOrEqual'],
  startswith: ['StringStartsWith'],
  endswith: ['StringEndsWith'],
  contains: ['StringContains'],
  in_set: ['In'],
  isnull: ['IsNull'],
  isnotnull: ['IsNotNull'],
};
const CONNECTIVES: Record<string, string | undefined> = { and: 'And', or: 'Or', not: 'Not' };

const isConstant = (expr: Expr): boolean =>
  expr.kind === 'literal' || (expr.kind === 'subquery' && expr.form === 'scalar');

function constantText(constant: Expr): string {
  const subquery = subqueryNumber(constant);
  return subquery === undefined ? textOf(constant, 'plan') : `ScalarSubquery#${subquery}`;
}

/** A condition in the form that a source is offered, if it compares only bare columns with constants. */
export function pushedText(condition: Expr): string | undefined {
  if (condition.kind === 'attribute') return `EqualTo(${condition.name},true)`;
  if (condition.kind !== 'function') return undefined;
  const { name, args } = condition;
  if (CONNECTIVES[name]) {
    const parts = args.map(pushedText);
    return parts.includes(undefined) ? undefined : `${CONNECTIVES[name]}(${parts})`;
  }
  const at = args.findIndex(({ kind }) => kind === 'attribute');
  const [test, constants] = [TESTS[name]?.[at], args.toSpliced(at, 1)];
  if (!test || !constants.every(isConstant)) return undefined;
  const values = constants.map(constantText);
  return `${test}(${[textOf(args[at]), ...values].join(isCall(condition, 'in_set') ? ', ' : ',')})`;
}

/** Whether folders' names alone decide the condition, so that whole files can be left out. */
export const decidesFiles = (condition: Expr, inFolders: Attribute[]): boolean =>
  !isVolatile(condition) && referencesOf([condition]).length > 0 && readsOnly(condition, inFolders);

/** The columns by which a scan's rows are in buckets, if it reads them all. */
export function bucketColumns(
  buckets: Buckets | undefined,
  { columns, byBucket }: ScanRequest,
): Attribute[] | undefined {
  const keys = buckets?.columns.flatMap((name) => columns.find((column) => column.name === name) ?? []);
  return byBucket && keys?.length === buckets?.columns.length ? keys : undefined;
}

export function planFileScan(files: ScannedFiles, request: ScanRequest): PushedScan {
  const [{ format, roots, table = '', buckets, longest }, { columns, filters }] = [files, request];
  const inFolders = columns.filter(files.isInFolders);
  const [byFolder, remaining] = [true, false].map((wanted) =>
    filters.filter((own) => decidesFiles(own, inFolders) === wanted),
  );
  const byRow = remaining.filter((own) => !isVolatile(own));
  const keys = bucketColumns(buckets, request);
  const facts = Object.entries({
    Batched: `${format === 'parquet'}`,
    Bucketed: buckets && (keys ? 'true' : 'false (disabled by query planner)'),
    DataFilters: listText(byRow),
    Format: FORMAT_NAMES[format] ?? format.toUpperCase(),
    Location: `InMemoryFileIndex(${roots.length} paths)[${roots.map((root) => `file:${root}`).join(', ')}]`,
    PartitionFilters: `[${[...byFolder.map((own) => textOf(own, 'plan')), ...(request.laterFilters ?? [])].join(', ')}]`,
    PushedFilters: `[${byRow.flatMap((own) => pushedText(own) ?? []).join(', ')}]`,
    ReadSchema: simpleString(structOf(fieldsOf(columns.filter((column) => !inFolders.includes(column))))),
    SelectedBucketsCount: buckets && keys && `${buckets.count} out of ${buckets.count}`,
  }).flatMap(([name, value]) => (value ? [{ name, value }] : []));
  const clipped = (text: string): string => (text.length > longest ? `${text.slice(0, longest - 3)}...` : text);
  const missed = byRow.find((own) => !pushedText(own) && referencesOf([own]).length > 0);
  const isSimple = (own: Expr): boolean => !contains(own, ({ kind }) => kind === 'subquery');
  return {
    remaining,
    isInFolders: (expr) => decidesFiles(expr, inFolders),
    operator: {
      name: 'FileScan',
      detail: `${format} ${table}${columnsText(columns)} ${facts.map(({ name, value }) => `${name}: ${clipped(value)}`).join(', ')}`,
      heading: `Scan ${format} ${table}`,
      lines: () => [
        countedText('Output', columns),
        ...facts
          .filter(({ name, value }) => value !== '[]' && name !== 'DataFilters' && name !== 'Format')
          .map(({ name, value }) => `${name}: ${value.replace(/\(\d+ paths\)/, ' ')}`),
      ],
      isColumnar: format === 'parquet',
      placement: buckets && keys && { kind: 'hash', partitions: buckets.count, keySets: [keys] },
    },
    missed: format === 'parquet' && missed && isSimple(missed) ? missed : undefined,
  };
}

// A query as the parser or the DataFrame API writes it. The analyzer turns it into a plan.
import { AnalysisException } from '../errors.ts';
import type { UserFunction } from '../expressions/expression.ts';
import type { CallSyntax, Place, Syntax, WindowSyntax } from '../expressions/syntax.ts';
import type { Observer } from '../planner/observer.ts';
import type { GroupStateUse, JoinType, Plan, Sampling } from './plan.ts';

export interface Grouping {
  /** `'all'` groups by every item that holds no aggregate. */
  keys: Syntax[] | 'all';
  /** For a rollup, a cube or grouping sets: the positions in `keys` of each set. */
  sets?: number[][];
}

export interface CommonTable {
  name: string;
  columns?: string[];
  query: Query;
}

export interface QueryParts {
  /** A plan that is already analyzed, and the query that it came from. */
  analyzed: { plan: Plan; parsed?: Query };
  table: { parts: string[]; place?: Place };
  values: { rows: Syntax[][] };
  tableFunction: { call: CallSyntax };
  /** In SQL text, a number in GROUP BY or ORDER BY is the position of an item. */
  select: {
    items: Syntax[];
    grouping?: Grouping;
    having?: Syntax;
    windows?: [string, WindowSyntax][];
    isSql?: boolean;
  };
  filter: { condition: Syntax };
  sort: { orders: Syntax[] | 'all'; isGlobal: boolean; isSql?: boolean };
  limit: { limit?: Syntax; offset?: Syntax };
  /** After SQL's DISTINCT, unlike a DataFrame's, the columns that were not selected are out of reach. */
  distinct: { subset?: Syntax[]; isSql?: boolean };
  /** The right side of a lateral join can use the columns of its left. */
  join: { type: JoinType; on?: Syntax; using?: string[] | 'natural'; isLateral?: boolean };
  setOperation: { operator: 'union' | 'intersect' | 'except'; keepsDuplicates: boolean };
  alias: { name?: string; columns?: string[] };
  lateralView: { call: CallSyntax; isOuter: boolean; name?: string; columns: string[] };
  with: { tables: CommonTable[]; isRecursive: boolean };
  /** Without `keys`, it groups by every column that it does not otherwise use. */
  pivot: { keys?: Syntax[]; column: Syntax; values: Syntax[]; aggregates: Syntax[] };
  unpivot: { ids?: Syntax[]; values?: Syntax[]; nameColumn: string; valueColumn: string; keepsNulls: boolean };
  /** A join hint applies to the tables named, or else to its input. */
  hint: { name: string; args: Syntax[] };
  repartition: { how: 'shuffle' | 'range' | 'coalesce'; partitions?: number; keys: Syntax[] };
  sample: Sampling;
  observe: { observer: Observer; items: Syntax[] };
  /** `keys` has a list for each input, unless the function takes batches and not groups. */
  mapBatches: { name: string; udf: UserFunction; keys?: Syntax[][]; state?: GroupStateUse };
}

export type QueryOf<Kind extends keyof QueryParts> = { kind: Kind; inputs: Query[] } & QueryParts[Kind];
export type Query = { [Kind in keyof QueryParts]: QueryOf<Kind> }[keyof QueryParts];

export const query = <Kind extends keyof QueryParts>(kind: Kind, parts: QueryParts[Kind], ...inputs: Query[]): Query =>
  ({ kind, inputs, ...parts }) as Query;

export const analyzed = (plan: Plan, parsed?: Query): Query => query('analyzed', { plan, parsed });

const positions = (length: number): number[] => Array.from({ length }, (_, at) => at);

export const rollupSets = (keys: number): number[][] => positions(keys + 1).map((dropped) => positions(keys - dropped));

/** Each set is a copy of every row, so there can be no more than a cube of 12 keys has. */
export function checkSetCount(count: number): number {
  if (count <= 2 ** 12) return count;
  throw new AnalysisException(
    'GROUPING_SIZE_LIMIT_EXCEEDED',
    'A query can have at most 4,096 grouping sets, so a cube can have at most 12 keys.',
  );
}

export const cubeSets = (keys: number): number[][] =>
  positions(checkSetCount(2 ** keys)).map((mask) => positions(keys).filter((key) => !(mask & (1 << (keys - 1 - key)))));

import type { Attribute, UserFunction } from '../expressions/expression.ts';
import type { Plan } from '../plan/plan.ts';
import type { Query } from '../plan/query.ts';
import type { Semantics } from '../settings.ts';

/** What the analyzer asks of a session. */
export interface Namespace {
  semantics: Semantics;
  isCaseSensitive: boolean;
  refusesAmbiguousSelfJoins: boolean;
  defaultParallelism: number;
  findTable(parts: string[]): Plan | undefined;
  tableNames(): string[];
  findUdf(name: string): UserFunction | undefined;
}

/** All that gives the names in one query their meaning, apart from its own input. */
export interface Environment extends Namespace {
  /** By name in lower case. */
  commonTables: ReadonlyMap<string, Plan>;
  /** The columns of the enclosing query, if this is a subquery. */
  outer: Attribute[] | null;
  analyze(query: Query, environment: Environment): Plan;
}

export const sameName = (a: string, b: string, { isCaseSensitive }: Pick<Namespace, 'isCaseSensitive'>): boolean =>
  a === b || (!isCaseSensitive && a.length === b.length && a.toLowerCase() === b.toLowerCase());

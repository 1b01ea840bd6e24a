import type { Area } from '../catalogue.ts';
import { formatBytes, formatCount, plural } from './quantities.ts';

/** Why a query's plan changed: by each rule of the optimizer, and while it ran. */
export const plans = {
  booleanSimplification: 'AND and OR with a constant, a double NOT and a cast to the same type are dropped.',
  collapseProject: 'Projections that follow one another become one, and one that changes nothing is dropped.',
  columnPruning: 'Columns that the result does not need are not read, computed or shuffled.',
  combineUnions: 'Unions of unions become one.',
  computeCurrentTime: 'The clock is read once, so that every row and every call in the query gets the same time.',
  constantFolding: 'What uses no column is computed once, and not for every row.',
  eliminateSorts: 'A sort is dropped where a later sort, join or count takes no notice of the order.',
  eliminateSubqueryAliases: 'Names of tables matter only for finding columns, which is done.',
  extractPythonUDFs:
    'Python functions cannot be part of generated code, so they become a step that is sent rows in batches.',
  limitPushDown: 'A limit moves into a union, or next to a sort, which then keeps only the first rows.',
  pruneFilters: 'A filter that is always true does nothing.',
  pushDownPredicates: 'Filters move towards the sources, so that fewer rows are computed, joined and shuffled.',
  reorderJoin: 'Tables that a condition ties together are joined first, which avoids a Cartesian product.',
  rewriteDistinctAggregates:
    'Each row is copied for each DISTINCT, with NULL in the values of the others, so that one shuffle serves all.',
  rewriteSubquery: 'A subquery becomes a join, so that it runs once and not for every row.',

  partitionsMerged: ({ bytes, before, after }: { bytes: number; before: number; after: number }) =>
    `The shuffle holds ${formatBytes(bytes)}, so its ${formatCount(before)} partitions are read as ${plural(after, 'partition')}.`,
} satisfies Area;

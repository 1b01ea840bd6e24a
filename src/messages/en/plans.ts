import { area } from '../area.ts';
import { formatBytes, formatCount, plural } from '../quantities.ts';

/** Why a query's plan changed: by each rule of the optimizer, and while it ran. */
export const plans = area('plans', {
  booleanSimplification:
    'Conditions are simplified. What both sides of an OR share is taken out, where a join can use it as its key.',
  collapseRepartition: 'Of two repartitionings in a row, only one has any effect.',
  eliminateOuterJoin: 'A filter drops the rows that the join would pad with NULL, so the join need not make them.',
  eliminateResolvedHint: 'A hint moves to the join that it is meant for.',
  inferFilters: 'What holds for a key holds for the key that it must equal, and a column that is compared is not NULL.',
  inferFiltersFromGenerate: 'An empty array explodes into no rows, so its row is dropped early.',
  likeSimplification: 'A pattern with % only at its ends becomes a plain test, which a scan can use.',
  nameAggregateResults: 'An aggregate names its own results, which saves a projection.',
  nameWindowResults: 'A window names its own results, which saves a projection.',
  propagateEmptyRelation: 'Work on no rows gives no rows, so it is dropped.',
  pullOutGroupingExpressions: 'A key that must be computed becomes a column before the rows are grouped.',
  pushExtraPredicate: 'An OR over both sides of a join gives each side a weaker filter, which can be pushed down.',
  collapseProject: 'Projections that follow one another become one, and one that changes nothing is dropped.',
  columnPruning: 'Columns that the result does not need are not read, computed or shuffled.',
  combineUnions: 'Unions of unions become one.',
  computeCurrentTime: 'The clock is read once, so that every row and every call in the query gets the same time.',
  constantFolding: 'What uses no column is computed once, and not for every row.',
  eliminateSorts: 'A sort is dropped where a later sort, join or count takes no notice of the order.',
  eliminateSubqueryAliases: 'Names of tables matter only for finding columns, which is done.',
  extractPythonUDFs:
    'Python functions cannot be part of generated code, so they become a step that is sent rows in batches.',
  limitPushDown:
    'A limit moves into a union or an outer join, or next to a sort, which then keeps only the first rows.',
  collapseWindow: 'Windows with the same partitions and order become one.',
  transposeWindow: 'The window with fewer keys goes first, so that its shuffle serves both.',
  unwrapCast: 'A column is compared in its own type, so that a scan can use the condition.',
  reorderAssociative: 'The constants of a sum or a product are put together.',
  pushFoldableIntoBranches: 'A choice between constants is compared with a constant once, and not for every row.',
  removeRedundantProjects: 'A projection that only reorders columns is dropped where their order does not matter.',
  constantPropagation: 'A column that must equal a constant is replaced by it in the filter’s other comparisons.',
  orderCachedColumns: 'A cached table gives its columns in any order, which can save a projection.',
  limitBeforeWindow: 'Only the first row numbers are wanted, so only the first rows are sorted.',
  simplifyExtractValue: 'A struct that is made only to have one field taken from it need not be made.',
  pruneFilters: 'A filter that is always true does nothing, and one that is never true needs no input.',
  pushDownPredicates: 'Filters move towards the sources, so that fewer rows are computed, joined and shuffled.',
  reorderJoin: 'Tables that a condition ties together are joined first, which avoids a Cartesian product.',
  rewriteDistinctAggregates:
    'Each row is copied for each DISTINCT, with NULL in the values of the others, so that one shuffle serves all.',
  rewriteSubquery: 'A subquery becomes a join, so that it runs once and not for every row.',

  emptyStage: 'A stage turned out to have no rows, so the work that needs them is dropped.',
  joinBroadcast: ({ bytes, threshold }: { bytes: number; threshold: number }) =>
    `One side of the join turned out to be ${formatBytes(bytes)}, within the limit of ${formatBytes(threshold)}, so it is broadcast.`,
  partitionsMerged: ({ bytes, before, after }: { bytes: number; before: number; after: number }) =>
    `The shuffle holds ${formatBytes(bytes)}, so its ${formatCount(before)} partitions are read as ${plural(after, 'partition')}.`,
  readLocally: ({ bytes }: { bytes: number }) =>
    `A broadcast join needs no keys together, so the shuffle’s ${formatBytes(bytes)} are read as the map tasks wrote them.`,
  skewSplit: ({
    partition,
    bytes,
    median,
    parts,
  }: {
    partition: number;
    bytes: number;
    median: number;
    parts: number;
  }) =>
    `Partition ${partition} holds ${formatBytes(bytes)} and the median ${formatBytes(median)}, so ${plural(parts, 'task')} share it.`,
});

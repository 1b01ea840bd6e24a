import { projection } from '../codegen/programs.ts';
import type { Attribute } from '../expressions/expression.ts';
import { Batch } from './batch.ts';
import { operator } from './operator.ts';
import { rowComparator, type Ordering } from './row-order.ts';

/** Keeps the rows of each group whose `row_number`, `rank` or `dense_rank` is at most `limit`. */
export interface GroupLimit {
  ranking: string;
  limit: number;
  /** The input's order: the keys of the groups, of which there are `keyCount`, and then those of the ranking. */
  ordering: Ordering;
  keyCount: number;
}

export const limitGroups = operator('limitGroups', function* (scope, spec: GroupLimit, input: Attribute[]) {
  const { ranking, limit, ordering, keyCount } = spec;
  const all = Batch.concat(scope.input(), scope.width);
  const keys = projection(ordering.keys, input).instantiate(scope.partition)(all).slots;
  const compareRows = rowComparator(ordering, keys);
  const compareGroups = rowComparator({ ...ordering, keys: ordering.keys.slice(0, keyCount) }, keys);
  const kept: number[] = [];
  for (let row = 0, start = 0, rank = 1; row < all.length; row++) {
    if (row === 0 || compareGroups(row, row - 1) !== 0) [start, rank] = [row, 1];
    else if (rank <= limit && (ranking === 'row_number' || compareRows(row, row - 1) !== 0))
      rank = ranking === 'dense_rank' ? rank + 1 : row - start + 1;
    if (rank <= limit) kept.push(row);
  }
  yield all.pick(new Int32Array(kept));
});

import type { Expr } from '../expressions/expression.ts';
import type { Batch } from './batch.ts';
import { hashIndex, type Index } from './join-index.ts';

/** For NOT IN, which keeps only the rows that surely have no match: a NULL on either side may equal anything. */
export function notInIndex(held: Batch, keys: Expr[]): Index {
  const [index, [own]] = [hashIndex(held, keys), held.slots];
  const holdsNull = own.mayHaveNull && (own.values as unknown[]).includes(null);
  return {
    order: index.order,
    find(wanted, starts, ends) {
      if (held.length === 0) return;
      if (holdsNull) return void ends.fill(1);
      index.find(wanted, starts, ends);
      if (!wanted[0].mayHaveNull) return;
      const { values } = wanted[0];
      for (let row = 0; row < values.length; row++) if (values[row] === null) [starts[row], ends[row]] = [0, 1];
    },
  };
}

// Ratings as ALS caches them: once grouped by user and once by item, with ids replaced by their positions.
import { shippable } from '../../engine/serialization/index.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/ml.ts';
import { Grouping } from '../../rdd/keys/grouping.ts';
import { KeyIndex } from '../../rdd/keys/key-index.ts';
import { ColumnBuilder, concatenate, pick } from '../../rdd/records/column.ts';
import { preview } from '../../rdd/records/preview.ts';
import { checkNumber } from '../data/block.ts';
import { pass } from '../data/tasks.ts';
import { lowerBound, tabulate } from '../linalg/arrays.ts';

export type Rating = readonly [user: number, item: number, rating: number];
/** 0 for users and 1 for items. */
export type Side = 0 | 1;
type BothSides<T> = [users: T, items: T];

interface RatingColumns {
  ids: BothSides<Int32Array>;
  ratings: Float64Array;
}

/** The ratings of some users, or of some items. Those of `owners[n]` end at `ends[n]`. */
export interface RatingBlock {
  side: Side;
  owners: Int32Array;
  ends: Int32Array;
  others: Int32Array;
  ratings: Float64Array;
}

function checkId(id: unknown, where: string): number {
  if (typeof id === 'number' && (id | 0) === id) return id;
  throw new SparkError(errors.badId(where, preview(id)));
}

/** `names` are what errors call the three fields. */
export const packRatings = shippable(
  'ml.packRatings',
  (names: string[]) =>
    (records: Iterable<Rating>): RatingColumns[] => {
      const [users, items, ratings] = tabulate(3, () => new ColumnBuilder());
      for (const record of records) {
        users.push(checkId(record[0], names[0]));
        items.push(checkId(record[1], names[1]));
        ratings.push(checkNumber(record[2], names[2]));
      }
      const ids = [users.finish(), items.finish()] as BothSides<Int32Array>;
      return users.length > 0 ? [{ ids, ratings: new Float64Array(ratings.finish() as Float64Array) }] : [];
    },
);

function sortedDistinct(...lists: Int32Array[]): Int32Array {
  const index = new KeyIndex();
  for (const list of lists) index.addAll(list);
  return (index.keys.finish() as Int32Array).sort();
}

export const listIds = pass(
  'listIds',
  ({ ids, ratings }: RatingColumns) => ({ count: ratings.length, ids: ids.map((side) => sortedDistinct(side)) }),
  (a, b) => ({ count: a.count + b.count, ids: a.ids.map((side, at) => sortedDistinct(side, b.ids[at])) }),
);

function pickRatings({ ids, ratings }: RatingColumns, rows: Int32Array): RatingColumns {
  return {
    ids: ids.map((side) => pick(side, rows)) as BothSides<Int32Array>,
    ratings: pick(ratings, rows) as Float64Array,
  };
}

/** Cuts a partition's ratings into one parcel for each block of a side. */
export const dealRatings = shippable(
  'ml.dealRatings',
  (side: Side, blocks: number) =>
    (columns: RatingColumns): [number, RatingColumns][] => {
      const byBlock = new Grouping(
        columns.ids[side].map((id) => (id >>> 0) % blocks),
        blocks,
      );
      return tabulate(blocks, (block) => [block, pickRatings(columns, byBlock.rowsOf(block))]);
    },
);

function positionsIn(sorted: Int32Array, ids: Int32Array): Int32Array {
  const index = new KeyIndex();
  const keys = index.addAll(ids);
  return pick(
    (index.keys.finish() as Int32Array).map((id) => lowerBound(sorted, id)),
    keys,
  ) as Int32Array;
}

export const groupRatings = shippable(
  'ml.groupRatings',
  (side: Side, known: { value: Int32Array[] }) =>
    (parcels: Iterable<[number, RatingColumns]>): RatingBlock[] => {
      const parts = Array.from(parcels, ([, columns]) => columns);
      const positions = (of: number) =>
        positionsIn(known.value[of], concatenate(parts.map(({ ids }) => ids[of])) as Int32Array);
      const index = new KeyIndex();
      const { rows, ends } = new Grouping(index.addAll(positions(side)), index.keys.length);
      const ratings = pick(concatenate(parts.map((part) => part.ratings)), rows) as Float64Array;
      return [
        {
          side,
          owners: index.keys.finish() as Int32Array,
          ends,
          others: pick(positions(1 - side), rows) as Int32Array,
          ratings,
        },
      ];
    },
);

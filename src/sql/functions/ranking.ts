// Functions that exist only over a window.
import { DOUBLE, INT, BOOLEAN, type DataType } from '../types/data-type.ts';
import type { Value } from '../values/value.ts';
import {
  constant,
  family,
  folding,
  inCapitals,
  positive,
  type Declaration,
  type WindowPartition,
} from './declaration.ts';

/** `rank` is given a row's position in its partition, from 0. */
function ranking(
  help: string,
  returns: DataType,
  rank: (position: number, partition: WindowPartition) => Value,
): Declaration {
  return {
    help,
    signature: '',
    returns,
    nullable: false,
    window(partition, emit) {
      for (let row = partition.start; row < partition.end; row++) emit(rank(row - partition.start, partition));
    },
  };
}

function offset(help: string, sign: number): Declaration {
  return {
    help,
    signature: 'col, offset: value = 1, default: value = null, ignoreNulls?: value',
    takes: ([{ type }]) => [type, INT, type, BOOLEAN],
    nullable: true,
    text: (args, name) => `${name}(${args.slice(0, 3).join(', ')})`,
    window({ start, end, args: [values, offsets, fallbacks, skipsNull] }, emit) {
      const distance = sign * (offsets[start] as number);
      const step = Math.sign(distance);
      for (let row = start; row < end; row++) {
        let other = skipsNull?.[start] ? row : row + distance;
        for (let left = skipsNull?.[start] ? Math.abs(distance) : 0; left > 0 && other >= start && other < end;) {
          if (values[(other += step)] !== null) left--;
        }
        emit(other >= start && other < end ? values[other] : fallbacks[row]);
      }
    },
  };
}

/** The first buckets take one row more, where the rows do not divide evenly. */
function bucketOf(position: number, { start, end, args }: WindowPartition): number {
  const buckets = args[0][start] as number;
  const [size, larger] = [Math.floor((end - start) / buckets), (end - start) % buckets];
  const inLarger = larger * (size + 1);
  return (
    1 + (position < inLarger ? Math.floor(position / (size + 1)) : larger + Math.floor((position - inLarger) / size))
  );
}

export const RANKING = family({
  row_number: ranking('Numbers the rows of a window partition from 1.', INT, (position) => position + 1),
  rank: {
    ...ranking(
      'The rank in a window partition, with gaps after ties.',
      INT,
      (at, { start, peerStart }) => peerStart[start + at] - start + 1,
    ),
    text: inCapitals,
  },
  dense_rank: {
    help: 'The rank in a window partition, with no gaps after ties.',
    signature: '',
    returns: INT,
    nullable: false,
    text: inCapitals,
    window({ start, end, peerStart }, emit) {
      for (let row = start, rank = 0; row < end; row++) emit(peerStart[row] === row ? ++rank : rank);
    },
  },
  percent_rank: {
    ...ranking(
      'The rank in a window partition, from 0 to 1.',
      DOUBLE,
      (at, { start, end, peerStart }) => (peerStart[start + at] - start) / Math.max(1, end - start - 1),
    ),
    text: inCapitals,
  },
  cume_dist: ranking(
    'The share of a window partition that comes before the row or ties with it.',
    DOUBLE,
    (at, { start, end, peerEnd }) => (peerEnd[start + at] - start) / (end - start),
  ),
  ntile: {
    ...ranking('Which of n equal buckets the row is in, from 1.', INT, bucketOf),
    signature: 'n: value = 1',
    takes: [INT],
    returns: ([buckets]) => (positive(buckets), INT),
  },
  lag: offset('The value some rows earlier in the window partition.', -1),
  lead: offset('The value some rows later in the window partition.', 1),
  nth_value: {
    help: 'The value in the nth row of the window frame, from 1.',
    signature: 'col, offset: value, ignoreNulls: value = false',
    takes: ['any', INT, BOOLEAN],
    returns: ([{ type }, position]) => (positive(position), type),
    acceptsNull: true,
    text: ([value, position, skips]) => `nth_value(${value}, ${position})${skips === 'true' ? ' ignore nulls' : ''}`,
    fold({ args }) {
      const [wanted, skipsNull] = [constant<number>(args[1]), constant<boolean>(args[2])];
      return folding<Value[]>({
        zero: () => [],
        add: (seen, value: Value) => (
          seen.length === wanted || (skipsNull && value === null) || seen.push(value),
          seen
        ),
        merge: (seen, more) => [...seen, ...more].slice(0, wanted),
        result: (seen) => seen[wanted - 1] ?? null,
      });
    },
  },
});

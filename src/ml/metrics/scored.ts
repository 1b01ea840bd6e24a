import { shippable } from '../../engine/serialization/index.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/ml.ts';
import { LibraryCall } from '../../rdd/library-call.ts';
import type { RDD } from '../../rdd/rdd.ts';
import { preview } from '../../rdd/records/preview.ts';
import { pass, runPass, type Pass } from '../data/tasks.ts';

export type Scored = readonly [prediction: number, label: number, weight?: number];

export function checkScored(row: Scored): Scored {
  if (Array.isArray(row) && row.length > 1 && row.every((field) => typeof field === 'number')) return row;
  throw new SparkError(errors.notScored(preview(row)));
}

export const scoredPass = pass as <Result>(
  name: string,
  run: (rows: Scored[]) => Result,
  merge: (a: Result, b: Result) => Result,
) => Pass<Scored[], null, Result>;

const CHUNK = 4096;

/** Hands on a partition a few thousand rows at a time. */
const inChunks = shippable(
  'ml.inChunks',
  () =>
    function* (rows: Iterable<Scored>): Iterable<Scored[]> {
      let chunk: Scored[] = [];
      for (const row of rows) {
        if (chunk.push(checkScored(row)) < CHUNK) continue;
        yield chunk;
        chunk = [];
      }
      if (chunk.length > 0) yield chunk;
    },
);

export const callFor = (rows: RDD<unknown>, caller: LibraryCall | string): LibraryCall =>
  typeof caller === 'string' ? LibraryCall.on(rows, caller) : caller;

export const nothingToScore = ({ operation }: LibraryCall): SparkError =>
  new SparkError(errors.emptyDataset(operation));

export async function summariseScored<Result, State = null>(
  rows: RDD<Scored>,
  work: Pass<Scored[], State, Result>,
  caller: LibraryCall | string,
  state = null as State,
): Promise<Result> {
  const call = callFor(rows, caller);
  const result = await runPass(call, call.step(rows).mapPartitions(inChunks()), work, state);
  if (result === null) throw nothingToScore(call);
  return result;
}

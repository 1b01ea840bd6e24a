// Defines RDDs that have no parent.
import type { Computation } from '../../engine/computation.ts';
import { verbatim } from '../../engine/events/message.ts';
import { listInputFiles, type InputFile } from '../../engine/files/input-files.ts';
import { sliceStart, sourceLayout } from '../../engine/lineage/layouts.ts';
import { checkPartitionCount, type Layout, type RddNode } from '../../engine/lineage/rdd-node.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/rdd.ts';
import { BatchBuilder, encodeBatch } from '../records/batch.ts';
import { readRange, readSlice, type RangeSplit } from '../tasks/sources.ts';
import type { Call } from './call.ts';

export const defineSource = (call: Call, computation: Computation, splits: readonly unknown[]): RddNode =>
  call.define({ dependencies: [], computation, layout: () => sourceLayout(splits) });

function cutEvenly<Split>(length: number, slices: number, toSplit: (start: number, end: number) => Split): Split[] {
  if (checkPartitionCount(slices) < 1) throw new SparkError('Positive number of partitions required');
  return Array.from({ length: slices }, (_, slice) =>
    toSplit(sliceStart(slice, length, slices), sliceStart(slice + 1, length, slices)),
  );
}

/** The records are copied now, so changing them afterwards does not change the RDD. */
export function defineSlices(call: Call, records: readonly unknown[], slices: number): RddNode {
  const splits = cutEvenly(records.length, slices, (start, end) => {
    const slice = new BatchBuilder();
    for (let at = start; at < end; at++) slice.push(records[at]);
    return encodeBatch(slice.finish());
  });
  return defineSource(call.with('atHand'), readSlice(), splits);
}

export function defineRange(call: Call, start: number, end: number, step: number, slices: number): RddNode {
  if (step === 0) throw new SparkError('step cannot be 0');
  const length = Math.max(0, Math.ceil((end - start) / step));
  if (!Number.isSafeInteger(length)) throw new SparkError(errors.noRange(start, end, step));
  const splits = cutEvenly(length, slices, (from, to): RangeSplit => ({
    start: start + from * step,
    step,
    length: to - from,
  }));
  return defineSource(call.with('atHand'), readRange(), splits);
}

/** As in Spark, the files are listed when the partitions are first needed. */
export function defineFiles(
  call: Call,
  path: string,
  computation: Computation,
  toSplits: (files: InputFile[]) => unknown[],
  skipsFolders = false,
): RddNode {
  if (typeof path !== 'string' || !path) throw new TypeError(errors.needsPath(call.caller.operation));
  const layout = (): Layout => sourceLayout(toSplits(listInputFiles(call.application.driver, path, skipsFolders)));
  return call.labelled({ detail: verbatim(path) }).define({ dependencies: [], computation, layout, lazy: true });
}

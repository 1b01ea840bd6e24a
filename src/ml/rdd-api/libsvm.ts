// The libsvm format: a label, and then `index:value` pairs whose indices ascend from 1.
import { registerNames, shippable } from '../../engine/serialization/index.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/ml.ts';
import type { SparkContext } from '../../rdd/context.ts';
import { LibraryCall } from '../../rdd/library-call.ts';
import type { RDD } from '../../rdd/rdd.ts';
import { preview } from '../../rdd/records/preview.ts';
import { formatDouble } from '../../sql/values/format.ts';
import { LabeledPoint, SparseVector } from '../linalg/vector.ts';

/** Gives no point for an empty line or a comment. */
function parseLine(given: string, size: number): LabeledPoint[] {
  const line = given.trim();
  if (line === '' || line.startsWith('#')) return [];
  const refuse = (problem: string): never => {
    throw new SparkError(errors.badLibsvm(preview(line), problem));
  };
  const toNumber = (text = ''): number =>
    text === 'NaN' || (text && !Number.isNaN(+text)) ? +text : refuse(`${preview(text)} is no number`);
  const [label, ...entries] = line.split(/\s+/);
  const [indices, values]: number[][] = [[], []];
  for (const entry of entries) {
    const [position, value] = entry.split(':');
    const index = toNumber(position) - 1;
    if (!(Number.isInteger(index) && index > (indices.at(-1) ?? -1))) refuse('indices must be one-based and ascending');
    if (index >= size) refuse(`it has feature ${position}, but numFeatures is ${size}`);
    indices.push(index);
    values.push(toNumber(value));
  }
  return [new LabeledPoint(toNumber(label), new SparseVector(size, indices, values))];
}

const tasks = {
  highestIndex: (most: number, line: string): number =>
    Math.max(most, line.trimStart().startsWith('#') ? 0 : Number(/(\d+):\S*\s*$/.exec(line.slice(-64))?.[1] ?? 0)),
  formatLine({ label, features }: LabeledPoint): string {
    const entries = features.values.map((value, at) => `${features.indexAt(at) + 1}:${formatDouble(value)}`);
    return [formatDouble(label), ...entries].join(' ');
  },
};
registerNames('ml.libsvm', tasks);

const parseLines = shippable('ml.parseLibsvm', (size: number) => (line: string) => parseLine(line, size));

/** Without a size above 0, a job finds the highest index first. */
export async function readLibsvm(call: LibraryCall, path: string, given: number, minPartitions?: number) {
  const lines = call.sc.textFile(path, minPartitions);
  const size = given > 0 ? given : await lines.aggregate(1, tasks.highestIndex, Math.max);
  return { points: call.result(lines).flatMap(parseLines(size)), size };
}

export const MLUtils = {
  /** Without `numFeatures`, a job finds the highest index first. */
  async loadLibSVMFile(
    sc: SparkContext,
    path: string,
    numFeatures = -1,
    minPartitions?: number,
  ): Promise<RDD<LabeledPoint>> {
    return (await readLibsvm(new LibraryCall(sc.application, 'loadLibSVMFile'), path, numFeatures, minPartitions))
      .points;
  },

  saveAsLibSVMFile: (points: RDD<LabeledPoint>, folder: string): Promise<void> =>
    LibraryCall.on(points, 'saveAsLibSVMFile').step(points).map(tasks.formatLine).saveAsTextFile(folder),
};

import { atSite, registerNames } from '../../engine/serialization/index.ts';
import type { SparkContext } from '../../rdd/context.ts';
import { SparkSession } from '../../sql/api/spark-session.ts';
import { DOUBLE, field, structOf } from '../../sql/types/data-type.ts';
import type { LabeledPoint } from '../linalg/vector.ts';
import { readLibsvm } from '../rdd-api/libsvm.ts';
import { vectorMetadata } from './attributes.ts';
import type { DataFrame } from './frames.ts';
import { VECTOR } from './vector-types.ts';
import { LibraryCall } from '../../rdd/library-call.ts';

const tasks = {
  sparse: ({ label, features }: LabeledPoint) => [label, features],
  dense: ({ label, features }: LabeledPoint) => [label, features.toDense()],
};
registerNames('ml.libsvmRows', tasks);

/** The format `libsvm`: columns `label` and `features`. Without `numFeatures`, a job finds the highest index first. */
export async function loadLibsvm(
  sc: SparkContext,
  path: string,
  { numFeatures = -1, vectorType = 'sparse' }: { numFeatures?: number; vectorType?: 'sparse' | 'dense' } = {},
): Promise<DataFrame> {
  const call = new LibraryCall(sc.application, 'load');
  const { points, size } = await readLibsvm(call, path, numFeatures, 1);
  const features = { ...field('features', VECTOR), metadata: { numFeatures: size, ...vectorMetadata(size) } };
  const rows = call.step(points).map(tasks[vectorType]);
  return atSite(call.site, () =>
    new SparkSession(sc).createDataFrame(rows, structOf([field('label', DOUBLE), features])),
  );
}

// The module 'scala/streaming'.
import type { RDD } from '../../../rdd/index.ts';
import type { DStream } from '../../../streaming/index.ts';
import type { Fn } from '../../library/option.ts';
import { inSparkOrder, presenting } from '../rdd.ts';

export { SparkContext } from '../../../rdd/index.ts';
export * from '../../../streaming/index.ts';
export * from './kafka.ts';
export * from './states.ts';
export * from './receiver.ts';

/** As `presenting`, for each batch of a stream that was just defined. */
export const presentingStream = (stream: DStream<unknown>, present: Fn): DStream<unknown> =>
  stream.transform((rdd: RDD<unknown>) => presenting(rdd, present));

/** As `inSparkOrder`, for each batch of a stream that was just defined by key. */
export function streamInSparkOrder(defined: DStream<unknown>): DStream<unknown> {
  const { definition } = defined.stream;
  const compute = definition.compute.bind(definition);
  definition.compute = async (...args) => {
    const held = await compute(...args);
    if (held) inSparkOrder(held.rdd);
    return held;
  };
  return defined;
}

import { preview } from '../../rdd/records/preview.ts';
import { Stream } from '../core/stream.ts';
import type { Held } from './batch-rdds.ts';

/** @internal */
export function streamOf(stream: unknown, operation: string): Stream<Held> {
  const inner: unknown = Object(stream).stream;
  if (inner instanceof Stream) return inner;
  throw new TypeError(`${operation} needs a DStream, but was given ${preview(stream)}. For an RDD, use transform.`);
}

/** @internal Unlike a task's function, one that runs on the driver may be async. */
export function checkCallback(f: unknown, operation: string): void {
  if (typeof f !== 'function') throw new TypeError(`${operation} needs a function, but was given ${preview(f)}.`);
}

import { errors } from '../../messages/en/errors/streaming.ts';
import { preview } from '../../rdd/records/preview.ts';
import { Stream } from '../core/stream.ts';
import type { Held } from './batch-rdds.ts';

/** @internal */
export function streamOf(stream: unknown, operation: string): Stream<Held> {
  const inner: unknown = Object(stream).stream;
  if (inner instanceof Stream) return inner;
  throw new TypeError(errors.needsStream(operation, preview(stream)));
}

/** @internal Unlike a task's function, one that runs on the driver may be async. */
export function checkCallback(f: unknown, operation: string): void {
  if (typeof f !== 'function') throw new TypeError(errors.needsFunction(operation, preview(f)));
}

// A program's own receiver. It runs on the driver, which holds what every source receives.
import { fromPartitions } from '../../../streaming/api/batch-rdds.ts';
import type { DStream, StreamingContext } from '../../../streaming/index.ts';
import { receiver as pushedSource } from '../../../streaming/sources/receivers.ts';
import { ScalaObject } from '../../library/values.ts';

export abstract class Receiver extends ScalaObject {
  /** Set while it is started. */
  sink: ((record: unknown) => void) | undefined;

  abstract onStart(): unknown;
  abstract onStop(): unknown;

  init(): this {
    return this;
  }
}

export function receiverStream(context: StreamingContext, receiver: Receiver): DStream<unknown> {
  const source = pushedSource((_, store) => {
    receiver.sink = store;
    receiver.onStart();
    return () => {
      receiver.sink = undefined;
      receiver.onStop();
    };
  });
  return context.input('receiverStream', source, (label, blocks) => fromPartitions(context.application, label, blocks));
}

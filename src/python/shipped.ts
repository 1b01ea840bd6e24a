import { broadcastHandle } from '../engine/driver/broadcasts.ts';
import { shippable } from '../engine/serialization/index.ts';

/** Something that Python pickled by value with `ship`. It can be a part of any computation or action. */
export interface Shipped {
  readonly pickled: Uint8Array;
}

// The handles are arguments only so that the driver sees them and sends their broadcasts.
const withBroadcasts = shippable('python.shipped', (pickled: Uint8Array, _handles: unknown[]): Shipped => ({
  pickled,
}));

export const shipped = (pickled: Uint8Array, broadcasts: number[]): Shipped =>
  withBroadcasts(
    pickled.slice(),
    broadcasts.map((id) => broadcastHandle(id)),
  );

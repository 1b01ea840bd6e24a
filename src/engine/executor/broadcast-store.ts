import { errors } from '../../messages/en/errors/engine.ts';
import { SparkError } from '../spark-error.ts';

/** The broadcasts that an executor has received. Each is decoded once and shared by all its tasks. */
export class BroadcastStore {
  private readonly entries = new Map<number, { bytes: Uint8Array } | { value: unknown }>();

  add(id: number, bytes: Uint8Array): void {
    this.entries.set(id, { bytes });
  }

  remove(id: number): void {
    this.entries.delete(id);
  }

  value<Value>(id: number, decode: (bytes: Uint8Array) => Value): Value {
    const entry = this.entries.get(id);
    if (!entry) throw new SparkError(errors.broadcastRemoved(id));
    if ('value' in entry) return entry.value as Value;
    const value = decode(entry.bytes);
    this.entries.set(id, { value });
    return value;
  }
}

import type { EventLog } from '../events/event-log.ts';
import type { Site } from '../events/schema.ts';
import { deserialize } from '../serialization/index.ts';

/** Adds one task's update to the driver's value, in the accumulator's own language. */
export type MergeUpdate = (update: unknown, task: number) => void;

/** Routes the updates of successful tasks to their accumulators. */
export class Accumulators {
  private readonly mergers = new Map<number, MergeUpdate>();
  private nextId = 0;
  private readonly log: EventLog;

  constructor(log: EventLog) {
    this.log = log;
  }

  create(value: string, site: Site | null, merge: MergeUpdate): number {
    const accumulator = this.open(merge);
    this.log.emit({ type: 'accumulatorCreated', accumulator, value, site });
    return accumulator;
  }

  /** One that a library uses for a while, and of which the log is not told. */
  open(merge: MergeUpdate): number {
    this.mergers.set(this.nextId, merge);
    return this.nextId++;
  }

  close(accumulator: number): void {
    this.mergers.delete(accumulator);
  }

  merge(updates: Uint8Array, task: number): void {
    for (const [id, update] of deserialize(updates) as Map<number, unknown>) this.mergers.get(id)?.(update, task);
  }
}

import type { EventLog } from '../events/event-log.ts';
import type { Site } from '../events/schema.ts';
import { deserialize } from '../serialization/index.ts';

/** Adds one task's update to the driver's value, in the accumulator's own language. */
export type MergeUpdate = (update: unknown, task: number) => void;

/** Routes the updates of successful tasks to their accumulators. */
export class Accumulators {
  private readonly mergers: MergeUpdate[] = [];
  private readonly log: EventLog;

  constructor(log: EventLog) {
    this.log = log;
  }

  create(value: string, site: Site | null, merge: MergeUpdate): number {
    const accumulator = this.mergers.push(merge) - 1;
    this.log.emit({ type: 'accumulatorCreated', accumulator, value, site });
    return accumulator;
  }

  merge(updates: Uint8Array, task: number): void {
    for (const [id, update] of deserialize(updates) as Map<number, unknown>) this.mergers[id]?.(update, task);
  }
}

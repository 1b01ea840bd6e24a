import type { EventLog } from '../events/event-log.ts';
import type { Site } from '../events/schema.ts';
import { requireTask } from '../executor/running-task.ts';
import { deserialize, serialize, shippable } from '../serialization/index.ts';
import { SparkError } from '../spark-error.ts';
import type { Cluster } from './cluster.ts';

const HANDLE = 'engine.broadcast';

/** What a task holds in place of a broadcast. Code that ships one makes the driver send the broadcast too. */
export const broadcastHandle = shippable(HANDLE, (id: number) => {
  let loaded: { value: unknown } | undefined;
  return {
    id,
    get value(): unknown {
      return (loaded ??= { value: requireTask('This broadcast').broadcasts.value(id, deserialize) }).value;
    },
  };
});

/** Serialises a value, and lists the broadcasts that it refers to. */
export function serializeWithBroadcasts(
  value: unknown,
  options: Parameters<typeof serialize>[1] = {},
): { bytes: Uint8Array; broadcasts: Set<number> } {
  const broadcasts = new Set<number>();
  const onShippable = (name: string, [id]: readonly unknown[]): void => {
    if (name === HANDLE) broadcasts.add(id as number);
  };
  return { bytes: serialize(value, { ...options, onShippable }), broadcasts };
}

/** An application's broadcasts. Each is serialised once, and sent once to each executor whose task needs it. */
export class Broadcasts {
  private readonly entries = new Map<number, ReturnType<typeof serializeWithBroadcasts>>();
  private nextId = 0;
  private readonly cluster: Cluster;
  private readonly log: EventLog;

  constructor(cluster: Cluster, log: EventLog) {
    this.cluster = cluster;
    this.log = log;
  }

  create(value: unknown, preview: string, site: Site | null): number {
    const entry = serializeWithBroadcasts(value);
    const id = this.nextId++;
    this.entries.set(id, entry);
    this.log.emit({ type: 'broadcastCreated', broadcast: id, bytes: entry.bytes.length, preview, site });
    return id;
  }

  /** Adds the broadcasts that these hold in turn. Throws if one has been destroyed. */
  withNested(ids: Set<number>): Set<number> {
    for (const id of ids) {
      const entry = this.entries.get(id);
      if (!entry) throw new SparkError(`Attempted to use Broadcast(${id}) after it was destroyed.`);
      for (const nested of entry.broadcasts) ids.add(nested);
    }
    return ids;
  }

  /** Those of `ids` that an executor lacks, which it is then taken to have. */
  deliver(ids: Iterable<number>, executor: number): [number, Uint8Array][] {
    const received = this.cluster.executors.get(executor)?.broadcasts;
    return [...ids].flatMap((id): [number, Uint8Array][] => {
      const entry = this.entries.get(id);
      if (!entry || !received || received.has(id)) return [];
      received.add(id);
      this.log.emit({ type: 'broadcastSent', broadcast: id, executor });
      return [[id, entry.bytes]];
    });
  }

  /** Removes it from the executors. Unless it is destroyed, it is sent again when next used. */
  remove(id: number, destroyed: boolean): void {
    for (const { broadcasts, runner } of this.cluster.executors.values()) {
      if (broadcasts.delete(id)) void runner.removeBroadcast(id);
    }
    if (destroyed) this.entries.delete(id);
    this.log.emit({ type: 'broadcastRemoved', broadcast: id, destroyed });
  }
}

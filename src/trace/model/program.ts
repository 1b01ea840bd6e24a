// What the driver program defines.
import type {
  BlockChange,
  PartitionMapping,
  PartitionTrace,
  RddInfo,
  Site,
  Source,
} from '../../engine/events/schema.ts';
import type { TracedTask } from './jobs.ts';
import type { Moment, Stamped } from './moment.ts';

/** A site with the source that it names, which a damaged log may not have declared. */
export interface Place extends Site {
  within?: Source;
}

export interface Named {
  name: string | null;
  namedBy: 'variable' | 'setName' | null;
}

export interface Rdd extends RddInfo, Stamped, Named {
  site: Place | null;
  /** A later cell has given its name to another RDD. */
  isReplaced?: boolean;
  /** Null until it is laid out, which may never happen. */
  partitions: number | null;
  mappings: (PartitionMapping | null)[];
  children: number[];
  /** A null level is an unpersist. */
  persistence: (Stamped & { level: string | null; site: Site | null })[];
  checkpointedAt: Moment | null;
  /** By partition, oldest first. */
  visits: Map<number, Visit[]>;
  blocks: Map<number, BlockEvent[]>;
}

/** One task's pass over one partition. */
export interface Visit extends PartitionTrace, Stamped {
  task: TracedTask;
}

export interface BlockEvent extends BlockChange, Stamped {
  executor: number;
}

export interface TracedBroadcast extends Stamped, Named {
  id: number;
  bytes: number;
  preview: string;
  site: Site | null;
  sentTo: (Stamped & { executor: number })[];
  removed: (Stamped & { destroyed: boolean }) | null;
}

export interface Accumulator extends Stamped, Named {
  id: number;
  initial: string;
  site: Site | null;
  updates: (Stamped & { task: TracedTask | null; update: string; value: string })[];
}

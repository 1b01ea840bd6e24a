import type { Application } from '../../engine/driver/application.ts';
import type { OffsetRange } from '../../engine/events/stream-schema.ts';
import type { Clock } from '../core/clock.ts';
import type { Feeds } from './feeds.ts';

export interface Surroundings {
  application: Application;
  clock: Clock;
  feeds: Feeds;
  intervalMs: number;
  /** The `position` of the last batch that an earlier run finished. */
  resumeFrom?: unknown;
}

/** Where a stream's input comes from. The driver holds what it receives, so an executor's death loses none of it. */
export interface StreamSource<Content> {
  /** Starts receiving, and returns the function that stops. */
  open(surroundings: Surroundings): () => void;
  /** All that has come since the last cut, for the batch of this time. */
  cut(timeMs: number): Cut<Content>;
}

export interface Cut<Content> {
  content: Content | Promise<Content>;
  /** Null where only a job or a server can count them. */
  records: number | null;
  offsets?: OffsetRange[];
  /** JSON that says where the next cut starts, or a promise of it, from a source that can start there again. */
  position?: unknown;
}

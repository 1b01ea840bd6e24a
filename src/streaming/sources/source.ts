import type { Application } from '../../engine/driver/application.ts';
import type { OffsetRange } from '../../engine/events/stream-schema.ts';
import type { Clock } from '../core/clock.ts';
import type { Feeds } from './feeds.ts';

export interface Surroundings {
  application: Application;
  clock: Clock;
  feeds: Feeds;
}

/** Where a stream's input comes from. The driver holds what it receives, so an executor's death loses none of it. */
export interface StreamSource<Content> {
  /** Starts receiving, and returns the function that stops. */
  open(surroundings: Surroundings): () => void;
  /** All that has come since the last cut. `records` is null where only a job can count them. */
  cut(): { content: Content; records: number | null; offsets?: OffsetRange[] };
}

// What a running stream tells the page, and what the page can ask of it.
import * as v from 'valibot';
import { count } from './count-schema.ts';

const span = v.pipe(count, v.minValue(1));

/** A DStream. `slide` and `window` are numbers of batches. */
export const streamSchema = v.object({
  id: count,
  kind: v.picklist(['input', 'transformed', 'window', 'state']),
  operation: v.string(),
  name: v.nullable(v.string()),
  parents: v.array(count),
  slide: span,
  window: v.optional(span),
  /** Set where a window is updated with what enters and leaves, instead of being reduced anew. */
  incremental: v.optional(v.boolean()),
});

/** A built-in source that the user writes to. `name` is `host:port`, a topic's name or a folder's path. */
export const feedSchema = v.object({ kind: v.picklist(['socket', 'kafka', 'flume', 'folder']), name: v.string() });

/** The offsets of a topic's partition that a batch reads; `untilOffset` is not among them. */
export const offsetRangeSchema = v.object({
  topic: v.string(),
  partition: count,
  fromOffset: count,
  untilOffset: count,
});

export type StreamInfo = v.InferOutput<typeof streamSchema>;
export type Feed = v.InferOutput<typeof feedSchema>;
export type OffsetRange = v.InferOutput<typeof offsetRangeSchema>;

export interface FeedMessage {
  text: string;
  /** Chooses a topic's partition. */
  key?: string;
  /** A Flume event's. */
  headers?: Record<string, string>;
}

export type StreamCommand =
  | { kind: 'setClock'; paused: boolean; speed: number }
  | { kind: 'step' }
  | { kind: 'count'; stream: number; batch: number }
  | { kind: 'send'; feed: Feed; messages: FeedMessage[] };

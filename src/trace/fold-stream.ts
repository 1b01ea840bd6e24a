import type { EngineEvent } from '../engine/events/schema.ts';
import type { StreamBatch } from './model/libraries.ts';
import { hasTimes } from './query/batches.ts';
import type { FoldContext } from './trace.ts';

const MOST_BATCHES = 500;

/** Takes in a stream's clock and batches, and the RDDs and jobs of each. */
export function foldStream({ application, at, retention }: FoldContext, event: EngineEvent): void {
  if (event.type === 'streamStarted') {
    const { intervalMs, streams, feeds } = event;
    const clock = { paused: false, speed: 1, stopped: false };
    // Queries share a clock, and one that starts leaves the batches of the others.
    const earlier = streams.length === 0 && application.stream?.streams.length === 0 ? application.stream : undefined;
    const { batches = new Map(), timedQueries = new Set<number>(), latest = null } = earlier ?? {};
    application.stream = { at, intervalMs, streams, feeds, ...clock, batches, timedQueries, latest };
  }
  const { stream } = application;
  if (!stream) return;
  const { time } = event;
  const running = stream.latest?.end ? null : stream.latest;
  const add = (number: number, input: Pick<StreamBatch, 'records' | 'offsets'>): StreamBatch => {
    const batch = { at, time, number, ...input, start: null, end: null, jobs: [], rdds: new Map() };
    retention.keep(stream.batches, number, batch, MOST_BATCHES);
    return batch;
  };
  switch (event.type) {
    case 'streamClockSet':
      stream.paused = event.paused;
      stream.speed = event.speed;
      break;
    case 'streamStopped':
      stream.stopped = true;
      break;
    case 'batchQueued':
      // A long queue must not push out the batches that are being processed.
      if (event.batch > (stream.latest?.number ?? 0) + MOST_BATCHES / 2) break;
      add(event.batch, { records: event.records, offsets: event.offsets });
      break;
    case 'batchStarted':
      stream.latest = stream.batches.get(event.batch) ?? add(event.batch, { records: null, offsets: [] });
      stream.latest.start = { at, time };
      stream.latest.query = event.query;
      break;
    case 'batchRddMade':
      if (event.stream < retention.limits.variables) stream.batches.get(event.batch)?.rdds.set(event.stream, event.rdd);
      break;
    case 'jobStarted':
      if (running && running.jobs.length < retention.limits.jobs) running.jobs.push(event.job);
      break;
    case 'batchEnded': {
      const batch = stream.batches.get(event.batch);
      if (!batch?.start || batch.end) break;
      batch.end = { at, time, failed: event.failed };
      batch.records ??= event.records ?? null;
      batch.sample = event.sample;
      const hasRoom = stream.timedQueries.size < retention.limits.variables;
      if (batch.query && event.sample?.states.some(hasTimes) && hasRoom) stream.timedQueries.add(batch.query.id);
    }
  }
}

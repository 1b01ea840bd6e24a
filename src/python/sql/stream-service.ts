// The driver's side of `pyspark.sql.streaming`. Progress and events cross as JSON.
import { Frame } from '../../sql/api/frame.ts';
import { SessionState } from '../../sql/api/session-state.ts';
import type { ReadRequest } from '../../sql/files/read.ts';
import { analyzed } from '../../sql/plan/query.ts';
import { startQuery, StreamingQueryManager, type StreamingQueryListener } from '../../sql/streaming/manager.ts';
import { dropDuplicatesWithinWatermark, isStreaming, withWatermark } from '../../sql/streaming/marks.ts';
import type { StreamingQuery } from '../../sql/streaming/query.ts';
import { readStream } from '../../sql/streaming/read-stream.ts';
import type { WriteRequest } from '../../sql/streaming/start.ts';
import type { Caller, Service } from '../driver/service.ts';
import type { PythonCallback } from '../wire/gateway.ts';
import { handle } from '../wire/values.ts';

const EVENTS = ['onQueryStarted', 'onQueryProgress', 'onQueryIdle', 'onQueryTerminated'];

const managerOf = ({ application }: Caller, session: number): StreamingQueryManager =>
  StreamingQueryManager.of(SessionState.of(application, session));

export const streamService = {
  readStream({ application, driver, site }, session: number, request: ReadRequest) {
    driver.pool.requireLibrary('sqlForPython');
    const state = SessionState.of(application, session);
    return new Frame(state, analyzed(readStream(state, request)), site);
  },
  isStreaming: (_, frame: Frame) => isStreaming(frame.plan),
  withWatermark: ({ site }, frame: Frame, name: string, delay: string) => withWatermark(frame, site, name, delay),
  dropDuplicatesWithinWatermark: ({ site }, frame: Frame, names: string[]) =>
    dropDuplicatesWithinWatermark(frame, site, names),
  startQuery: ({ site }, frame: Frame, request: Omit<WriteRequest, 'foreachBatch'>, write: PythonCallback | null) =>
    startQuery(frame, site, { ...request, foreachBatch: write }),

  queryProperty: (
    _,
    query: StreamingQuery,
    name: 'id' | 'runId' | 'name' | 'isActive' | 'status' | 'recentProgress' | 'lastProgress',
  ) => JSON.stringify(query[name]),
  queryFailure: (_, query: StreamingQuery) => query.exception()?.message ?? null,
  awaitQuery: (_, query: StreamingQuery, ms: number | null) => query.awaitTermination(ms ?? undefined),
  processAllAvailable: (_, query: StreamingQuery) => query.processAllAvailable(),
  stopQuery: (_, query: StreamingQuery) => query.stop(),

  activeQueries: (caller, session: number) => managerOf(caller, session).active,
  awaitAnyQuery: (caller, session: number, ms: number | null) =>
    managerOf(caller, session).awaitAnyTermination(ms ?? undefined),
  resetTerminated: (caller, session: number) => managerOf(caller, session).resetTerminated(),
  addListener(caller, session: number, hear: PythonCallback) {
    const listener = Object.fromEntries(
      EVENTS.map((name) => [name, (event: object) => hear(name, JSON.stringify(event))]),
    );
    managerOf(caller, session).addListener(listener);
    return handle(listener);
  },
  removeListener: (caller, session: number, listener: StreamingQueryListener) =>
    managerOf(caller, session).removeListener(listener),
} satisfies Service;

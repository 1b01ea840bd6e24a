// `writeStream.start()`: checks a query, and puts together its sources, state, sink and checkpoint.
import type { Site } from '../../engine/events/schema.ts';
import { childOf } from '../../engine/files/paths.ts';
import { newSaveId, newStagingIn } from '../../engine/files/staging.ts';
import type { Frame } from '../api/frame.ts';
import type { SessionState } from '../api/session-state.ts';
import { AnalysisException, unsupported } from '../errors.ts';
import type { Storage } from '../files/storage.ts';
import { writeFiles } from '../files/write.ts';
import { kafkaSink } from '../kafka/save.ts';
import { outputOf, type Plan } from '../plan/plan.ts';
import { nodesOf, sourcesOf } from '../plan/traverse.ts';
import { BatchRunner } from './batch-runner.ts';
import { Checkpoint } from './checkpoint.ts';
import { checkStream, outputModeNamed, refusal, type OutputMode } from './checks.ts';
import { StreamingQueryManager } from './manager.ts';
import { durationMs, isStreaming, StreamScan } from './marks.ts';
import { prepare } from './prepare.ts';
import { StreamingQuery, type Schedule } from './query.ts';
import { consoleSink, memorySink } from './sinks/driver.ts';
import { fileSink } from './sinks/files.ts';
import type { Sink } from './sinks/sink.ts';
import { tableSink } from './sinks/table.ts';
import { FileStream } from './sources/files.ts';
import { KafkaStream } from './sources/kafka.ts';
import { ratePerBatchStream, rateStream } from './sources/rate.ts';
import { socketStream } from './sources/socket.ts';
import type { SourceSetting, StreamSource } from './sources/source.ts';
import { statefulOf } from './state/operators.ts';
import { StateStore } from './state/store.ts';
import { Timekeeper } from './timekeeper.ts';

/** One of these. By default a batch runs as soon as there is something for it. */
export interface Trigger {
  /** Such as `'5 seconds'`. */
  processingTime?: string;
  /** Processes what there is, in one batch or in several, and then ends. */
  once?: boolean;
  availableNow?: boolean;
}

export interface WriteRequest extends Storage {
  mode: string;
  trigger: Trigger | null;
  /** The name of a table to write to. */
  table?: string;
  /** Takes the place of `format`. */
  foreachBatch: ((rows: Frame, batch: number) => unknown) | null;
}

const SOURCES: Record<string, ((setting: SourceSetting) => StreamSource) | undefined> = {
  rate: rateStream,
  'rate-micro-batch': ratePerBatchStream,
  socket: socketStream,
  kafka: (setting) => new KafkaStream(setting),
};

function scheduleOf(trigger: Trigger | null): Schedule {
  const [[kind, value] = [], ...others] = Object.entries(trigger ?? { processingTime: '0 seconds' });
  if (kind === 'continuous' || kind === 'realTime') throw unsupported(`The trigger ${kind}`);
  if (others.length === 0 && kind === 'processingTime') return { kind, intervalMs: durationMs(value, 'An interval') };
  if (others.length === 0 && (kind === 'once' || kind === 'availableNow') && value === true)
    return { kind, intervalMs: 0 };
  throw new RangeError('A trigger is one of processingTime with an interval, or once or availableNow with true.');
}

function sinkOf(frame: Frame, site: Site | null, request: WriteRequest, mode: OutputMode): Sink {
  const { foreachBatch, format, partitionBy } = request;
  const { checkpointlocation: _, queryname = null, ...options } = request.options;
  if (foreachBatch) {
    if (partitionBy.length > 0) throw refusal('foreach and foreachBatch do not support partitionBy.');
    const write: Sink['write'] = async (rows, batch) => void (await foreachBatch(rows, batch));
    return { description: 'ForeachBatchSink', callsUser: true, write };
  }
  if (request.table) return tableSink(frame, site, request.table, { format, partitionBy, options }, mode);
  switch (format) {
    case 'console':
      return consoleSink(site, options);
    case 'memory':
      return memorySink(frame, site, queryname, mode);
    case 'noop':
      return {
        description: 'NoopSink',
        ignoresPartitions: true,
        write: (rows) => writeFiles(rows, site, '', request, 'append'),
      };
    case 'kafka':
      if (partitionBy.length > 0) throw refusal('The Kafka sink does not support partitionBy.');
      return kafkaSink(frame, site, options);
    default:
      return fileSink(frame, site, { format, partitionBy, options }, mode);
  }
}

/** Null for a query that can do with a temporary checkpoint. */
function checkpointFolder(
  { conf, files }: SessionState,
  { options, format, foreachBatch }: WriteRequest,
): string | null {
  const base = conf.getOption('spark.sql.streaming.checkpointLocation');
  if (options.checkpointlocation) return files.resolve(options.checkpointlocation);
  if (base) return childOf(files.resolve(base), options.queryname ?? newSaveId());
  if (foreachBatch || /^(console|memory|noop)$/.test(format)) return null;
  const message =
    'checkpointLocation must be specified for a query that writes files or to Kafka. Set it with option().';
  throw new AnalysisException('CHECKPOINT_LOCATION_NOT_SPECIFIED', message);
}

/** Each node once, though a plan may use it twice. */
const statefulNodes = (plan: Plan, mode: OutputMode, { conf }: SessionState) =>
  [...new Set(nodesOf(plan))].flatMap((node) => {
    const operator = statefulOf(node, mode, conf);
    return operator ? { node, operator } : [];
  });

export async function start(frame: Frame, site: Site | null, given: WriteRequest): Promise<StreamingQuery> {
  const { state: session } = frame;
  const { application, files } = session;
  if (!isStreaming(frame.plan))
    throw new AnalysisException('WRITE_STREAM_NOT_ALLOWED', '`writeStream` needs a streaming DataFrame. Use `write`.');
  const request = { ...given, format: given.format.toLowerCase() };
  const [mode, schedule, plan] = [outputModeNamed(request.mode), scheduleOf(request.trigger), prepare(frame.plan)];
  checkStream(plan, mode);
  const folder = checkpointFolder(session, request);
  const [stateful, sink] = [statefulNodes(plan, mode, session), sinkOf(frame, site, request, mode)];
  const [manager, name] = [StreamingQueryManager.of(session), request.options.queryname ?? null];
  manager.checkNameIsFree(name);
  if (stateful.length > 0) application.driver.pool.requireLibrary('streamState');

  // The page does not list a staging folder among the user's files.
  const checkpoint = new Checkpoint(files, folder ?? newStagingIn(files.resolve('/tmp')));
  if (request.format === 'memory' && mode !== 'complete' && checkpoint.offsets.last >= 0)
    throw refusal(
      `A memory sink in ${mode} mode cannot resume from the checkpoint ${folder}. Delete it to start over.`,
    );
  await manager.get(checkpoint.id)?.stop();

  const timekeeper = Timekeeper.of(application);
  const sources = new Map<StreamScan, StreamSource>();
  const stores = new Map(
    stateful.map(({ node, operator }, at) => {
      return [node, new StateStore(operator, outputOf(node), checkpoint.stateFolder(at), session, site)];
    }),
  );
  const removeTemporary = (): void => void (folder === null && files.remove(checkpoint.folder));
  const forgetAtExit = application.driver.host.beforeExit?.(removeTemporary);
  const release = (): void => {
    for (const source of sources.values()) source.close?.();
    for (const store of stores.values()) store.release();
    removeTemporary();
    void forgetAtExit?.();
  };
  try {
    const bounds = { isBounded: schedule.kind !== 'processingTime', isSingleBatch: schedule.kind === 'once' };
    for (const stream of new Set(sourcesOf(plan).filter((source) => source instanceof StreamScan))) {
      const setting = {
        session,
        request: stream.request,
        timekeeper,
        log: checkpoint.sourceLog(sources.size),
        ...bounds,
      };
      sources.set(stream, SOURCES[stream.request.format]?.(setting) ?? new FileStream(setting));
    }
    const runner = new BatchRunner({ session, site, plan, mode, checkpoint, timekeeper, stores, sources, sink });
    sink.open?.();
    const query = new StreamingQuery(name, runner, schedule);
    await query.begin(release);
    return query;
  } catch (error) {
    release();
    throw error;
  }
}

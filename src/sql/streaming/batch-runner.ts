import type { Site } from '../../engine/events/schema.ts';
import { errors } from '../../messages/en/errors/queries.ts';
import { Frame } from '../api/frame.ts';
import type { SessionState } from '../api/session-state.ts';
import { isVolatile } from '../codegen/evaluate.ts';
import { AnalysisException } from '../errors.ts';
import { attributesOf } from '../expressions/expression.ts';
import { Batch } from '../operators/batch.ts';
import { outputOf, scan, type Plan } from '../plan/plan.ts';
import { analyzed } from '../plan/query.ts';
import { nodesOf } from '../plan/traverse.ts';
import { localSource } from '../planner/sources.ts';
import type { BatchPlan, Checkpoint } from './checkpoint.ts';
import type { OutputMode } from './checks.ts';
import type { StreamScan } from './marks.ts';
import { MicroBatch } from './micro-batch.ts';
import { isoTime, ratesOf } from './progress.ts';
import { BatchSampler } from './sample.ts';
import type { Sink } from './sinks/sink.ts';
import type { StreamSource } from './sources/source.ts';
import type { StateStore } from './state/store.ts';
import type { BatchOutcome, Timekeeper } from './timekeeper.ts';
import { Watermark } from './watermark.ts';

/** How many batches the checkpoint's logs keep, as in Spark. */
const BATCHES_KEPT = 100;

export interface QueryParts {
  session: SessionState;
  site: Site | null;
  plan: Plan;
  mode: OutputMode;
  checkpoint: Checkpoint;
  timekeeper: Timekeeper;
  stores: ReadonlyMap<Plan, StateStore>;
  sources: ReadonlyMap<StreamScan, StreamSource>;
  sink: Sink;
}

const seesPartitions = ({ kind, exprs }: Plan): boolean => kind === 'mapBatches' || exprs.some(isVolatile);

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** Runs a query's batches in order. Each is planned in the checkpoint, then run, then committed there. */
export class BatchRunner {
  /** Whether the user's own function has the batch. */
  isWithUser = false;
  /** Once set, no batch is handed to the user's function, and none that it has is committed. */
  isAbandoned = false;
  /** Of the next batch. */
  number: number;
  private readonly watermark: Watermark;
  private readonly sampler: BatchSampler;
  private readonly stateLayouts: string[];
  private readonly partitions: number;
  private readonly skipsEmpty: boolean;
  private previous: BatchPlan | undefined;
  /** A batch that an earlier run planned and did not commit. */
  private unfinished: BatchPlan | undefined;
  private lastStartMs = -Infinity;

  constructor(readonly parts: QueryParts) {
    const { session, plan, checkpoint, stores, sink } = parts;
    const { offsets, commits } = checkpoint;
    const policy = session.conf.get('spark.sql.streaming.multipleWatermarkPolicy');
    this.watermark = new Watermark(plan, /^max$/i.test(policy));
    this.sampler = new BatchSampler(session.conf.semantics.timeZone, [...stores.values()].reverse(), outputOf(plan));
    this.stateLayouts = [...stores.values()].map(({ layout }) => layout);
    this.skipsEmpty = Boolean(sink.ignoresPartitions) && !nodesOf(plan).some(seesPartitions);
    const planned = offsets.last;
    this.number = Math.max(planned, commits.last + 1);
    if (this.number > 0) this.previous = offsets.read(this.number - 1);
    if (planned === this.number) this.unfinished = offsets.read(planned);
    if (this.previous) this.watermark.ms = this.unfinished?.watermarkMs ?? commits.read(planned).nextWatermarkMs;
    const earlier = this.unfinished ?? this.previous;
    this.partitions = earlier?.partitions ?? session.conf.quantity('shuffle.partitions');
    if (earlier) this.checkSameQuery(earlier);
  }

  /** Plans the next batch, if there is reason for one. */
  plan(): BatchPlan | undefined {
    const { session, checkpoint, timekeeper, sources, stores } = this.parts;
    const { unfinished, previous, partitions, stateLayouts } = this;
    this.unfinished = undefined;
    if (unfinished) return unfinished;
    const before = [...sources.values()].map((_, at) => previous?.offsets[at] ?? null);
    const offsets = [...sources.values()].map((source, at) => source.advance(before[at]));
    const watermarkMs = this.watermark.ms;
    const hasMoved = watermarkMs > (previous?.watermarkMs ?? 0);
    const mayEvict =
      this.lastStartMs > -Infinity &&
      session.conf.flag('streaming.noDataMicroBatches.enabled') &&
      [...stores.values()].some(({ operator }) => operator.followsClock || (operator.followsWatermark && hasMoved));
    if (isSame(before, offsets) && !mayEvict) return undefined;
    const planned = { timestampMs: Math.floor(timekeeper.clock.now()), watermarkMs, offsets, partitions, stateLayouts };
    checkpoint.offsets.add(this.number, planned);
    return planned;
  }

  /** Gives nothing if the batch was abandoned. */
  async run(planned: BatchPlan): Promise<BatchOutcome | undefined> {
    const { session, site, plan, timekeeper, sources, stores, sink } = this.parts;
    const { number, previous } = this;
    const [startMs, began] = [timekeeper.clock.now(), performance.now()];
    const ranges = [...sources].map(([stream, source], at) => {
      return { stream, source, startOffset: previous?.offsets[at] ?? null, endOffset: planned.offsets[at] };
    });
    const rows = ranges.map(({ stream, source, startOffset, endOffset }): [StreamScan, Plan] => {
      const { fields } = stream.request.schema!;
      const none = (): Plan => scan(localSource(fields, []), attributesOf(fields));
      return [stream, isSame(startOffset, endOffset) ? none() : source.rowsBetween(startOffset, endOffset)];
    });
    const watermarks = { lateMs: previous?.watermarkMs ?? 0, evictionMs: planned.watermarkMs };
    const batch = new MicroBatch(session, site, stores, {
      ...planned,
      ...watermarks,
      batch: number,
      rows: new Map(rows),
      isForUser: Boolean(sink.callsUser),
      skipsEmpty: this.skipsEmpty,
    });
    const written = await batch
      .planOf(plan)
      .then((result) => this.write(new Frame(session, analyzed(result), site)))
      .finally(() => batch.close());
    if (!written) return undefined;
    const eventTime = this.watermark.advance(batch);
    this.commit(planned);

    const [duration, sinceLast] = [Math.round(performance.now() - began), startMs - this.lastStartMs];
    this.lastStartMs = startMs;
    const read = ranges.map(({ stream, source: { description }, ...offsets }) => {
      return { description, ...offsets, ...ratesOf(batch.rowsRead(stream), sinceLast, duration) };
    });
    const total = read.reduce((sum, { numInputRows }) => sum + numInputRows, 0);
    const progress = {
      timestamp: isoTime(startMs),
      batchId: number,
      batchDuration: duration,
      ...ratesOf(total, sinceLast, duration),
      durationMs: { triggerExecution: duration },
      eventTime,
      stateOperators: [...stores.values()].map(({ report }) => report!.progress),
      sources: read,
      sink: { description: sink.description, numOutputRows: written.count },
    };
    const watermark = this.watermark.exists ? { ...watermarks, nextMs: this.watermark.ms } : undefined;
    return { progress, sample: this.sampler.sample(watermark, written.rows) };
  }

  private async write(rows: Frame): Promise<{ count: number; rows?: Batch } | undefined> {
    const { sink } = this.parts;
    const isDropped = (): boolean => Boolean(sink.callsUser) && this.isAbandoned;
    if (isDropped()) return undefined;
    this.isWithUser = Boolean(sink.callsUser);
    const told = await sink.write(rows, this.number).finally(() => (this.isWithUser = false));
    if (isDropped()) return undefined;
    return told instanceof Batch ? { count: told.length, rows: told } : { count: told ?? -1 };
  }

  private commit(planned: BatchPlan): void {
    const { checkpoint, stores } = this.parts;
    checkpoint.commits.add(this.number, { nextWatermarkMs: this.watermark.ms });
    for (const store of stores.values()) store.history.trim();
    for (const log of [checkpoint.offsets, checkpoint.commits]) log.remove(this.number - BATCHES_KEPT);
    this.previous = planned;
    this.number++;
  }

  private checkSameQuery({ offsets, stateLayouts }: BatchPlan): void {
    const { checkpoint, sources } = this.parts;
    if (offsets.length === sources.size && isSame(stateLayouts, this.stateLayouts)) return;
    const describe = (count: number, layouts: string[]): string =>
      `${count} source(s) and the state [${layouts.join(', ')}]`;
    throw new AnalysisException(
      'STREAMING_CHECKPOINT_MISMATCH',
      errors.otherCheckpoint(
        checkpoint.folder,
        describe(offsets.length, stateLayouts),
        describe(sources.size, this.stateLayouts),
      ),
    );
  }
}

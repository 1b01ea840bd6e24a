import type { RecordFormat } from '../../engine/computation.ts';
import type { Application } from '../../engine/driver/application.ts';
import type { RddNode } from '../../engine/lineage/rdd-node.ts';
import { parentsFirst } from '../../engine/lineage/walk.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/streaming.ts';
import type { StreamSource } from '../sources/source.ts';
import { Stream, type BatchRdd, type Label } from './stream.ts';

/** What a language needs to hear about the RDDs that it has handed to the core. */
export interface StreamBinding<R> {
  name: string;
  /** Of its RDDs' partitions, and its RDD for a node that has that. */
  format: RecordFormat;
  wrap(node: RddNode): Promise<R>;
  /** How it writes the output operation that prints. */
  print: string;
  beforeCaching?(rdd: R): Promise<unknown>;
  forget?(rdds: R[]): Promise<unknown>;
}

interface Output<R extends BatchRdd> {
  stream: Stream<R>;
  run(time: number, rdd: R): Promise<unknown>;
}

/** A source, and what it has given for each batch that is still remembered. */
interface Input {
  source: StreamSource<unknown>;
  cuts: Map<number, unknown>;
}

/** The streams of one StreamingContext, and the outputs that pull RDDs through them. It is fixed once it is sealed. */
export class StreamGraph<R extends BatchRdd> {
  readonly application: Application;
  readonly intervalMs: number;
  readonly language: StreamBinding<R>;
  /** The time one interval before the first batch. */
  zeroTime = 0;
  /** Those that lead to an output, parents first. Known once it is sealed. */
  streams: Stream<R>[] = [];
  private isSealed = false;
  private nextStreamId = 0;
  private rememberMs = 0;
  private readonly outputs: Output<R>[] = [];
  private readonly inputs = new Map<Stream<R>, Input>();
  /** Deletes a checkpoint once no lineage leads to it. */
  private readonly cleaner = new FinalizationRegistry<string>((folder) => {
    if (!this.application.isStopped) this.application.driver.host.files.remove(folder);
  });

  constructor(application: Application, intervalMs: number, language: StreamBinding<R>) {
    if (!(Number.isSafeInteger(intervalMs) && intervalMs > 0)) {
      throw new RangeError(errors.badInterval(intervalMs));
    }
    this.application = application;
    this.intervalMs = intervalMs;
    this.language = language;
  }

  get sources(): StreamSource<unknown>[] {
    return [...this.inputs.values()].map(({ source }) => source);
  }

  newStreamId(): number {
    return this.nextStreamId++;
  }

  timeOf(batch: number): number {
    return this.zeroTime + batch * this.intervalMs;
  }

  checkOpen(operation: string): void {
    if (!this.isSealed) return;
    throw new SparkError(errors.alreadyStarted(operation));
  }

  addInput<Cut>(label: Label, source: StreamSource<Cut>, toRdd: (cut: Cut) => Promise<R>): Stream<R> {
    const cuts = new Map<number, Cut>();
    const compute = async (batch: number): Promise<R> => toRdd((await cuts.get(batch)) as Cut);
    const stream = new Stream(this, label, { kind: 'input', parents: [], slide: 1, compute });
    this.inputs.set(stream, { source, cuts });
    return stream;
  }

  addOutput(label: Label, stream: Stream<R>, run: Output<R>['run']): void {
    this.checkOpen(label.operation);
    this.outputs.push({ stream, run });
  }

  remember(ms: number): void {
    this.checkOpen('remember');
    this.rememberMs = ms;
  }

  /** Checks that the graph can run, and settles how long each stream keeps its RDDs. */
  seal(zeroTime: number): void {
    if (this.outputs.length === 0) {
      throw new SparkError(errors.noOutput(this.language.print));
    }
    const used = this.outputs.flatMap(({ stream }) => parentsFirst(stream, (each) => each.definition.parents));
    const needy = used.find(({ checkpointEvery }) => checkpointEvery !== null);
    if (needy && !this.application.checkpoints.directory) {
      throw new SparkError(errors.noCheckpoint(needy.label.operation));
    }
    this.isSealed = true;
    this.zeroTime = zeroTime;
    this.streams = [...new Set(used)];
    for (const { stream } of this.outputs) stream.remember(Math.ceil(this.rememberMs / this.intervalMs));
  }

  /** Ends a batch's interval: what the sources have received by now is its input. Gives their positions. */
  cut(batch: number): unknown[] {
    const summaries = [...this.inputs].map(([stream, { source, cuts }]) => {
      const { content, ...summary } = source.cut(this.timeOf(batch));
      if (stream.remembers > 0) cuts.set(batch, content);
      return summary;
    });
    const isCounted = this.streams.every((stream) => stream.definition.kind !== 'input' || this.inputs.has(stream));
    const records = summaries.reduce((sum, each) => sum + (each.records ?? NaN), isCounted ? 0 : NaN);
    const offsets = summaries.flatMap((each) => each.offsets ?? []);
    this.application.log.emit({ type: 'batchQueued', batch, records: Number.isNaN(records) ? null : records, offsets });
    return summaries.map(({ position }) => position);
  }

  /** As in Spark, all of a batch's RDDs are defined before its first output runs. Gives the outputs that are due. */
  async plan(batch: number): Promise<(() => Promise<unknown>)[]> {
    const due = [];
    for (const { stream, run } of this.outputs) {
      const rdd = await stream.rddAt(batch);
      if (rdd) due.push(() => run(this.timeOf(batch), rdd));
    }
    return due;
  }

  /** Frees the input, cached blocks and checkpoints that no batch after this one needs. */
  async forgetAfter(batch: number): Promise<void> {
    for (const [stream, { cuts }] of this.inputs) cuts.delete(batch - stream.remembers);
    const old = this.streams.flatMap((stream) => {
      const rdds = stream.forgetAfter(batch);
      for (const { node } of rdds) {
        this.application.unpersist(node, stream.label.site);
        const { folder } = this.application.checkpoints.status(node);
        if (folder && stream.checkpointEvery) this.cleaner.register(node, folder);
      }
      return rdds;
    });
    if (old.length > 0) await this.language.forget?.(old);
  }
}

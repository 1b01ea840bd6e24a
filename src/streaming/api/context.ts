import type { Application } from '../../engine/driver/application.ts';
import { DRIVER_ONLY } from '../../engine/serialization/index.ts';
import { errors } from '../../messages/en/errors/streaming.ts';
import type { Value } from '../../rdd/api/types.ts';
import { refuseMethods } from '../../rdd/api/unsupported.ts';
import { SparkContext } from '../../rdd/context.ts';
import type { RDD } from '../../rdd/rdd.ts';
import { preview } from '../../rdd/records/preview.ts';
import { SparkConf } from '../../rdd/spark-conf.ts';
import type { StorageLevel } from '../../rdd/storage-level.ts';
import { readTextSplit } from '../../rdd/tasks/sources.ts';
import { StreamGraph } from '../core/graph.ts';
import { transformed } from '../core/operators.ts';
import { StreamRunner, type StreamingState } from '../core/runner.ts';
import type { Label, Stream } from '../core/stream.ts';
import { folderSource } from '../sources/folder.ts';
import { socketSource } from '../sources/receivers.ts';
import type { StreamSource } from '../sources/source.ts';
import { bindingOf, fromPartitions, fromSplits, hold, labelOf, unionOf, type Held } from './batch-rdds.ts';
import { checkCallback, streamOf } from './arguments.ts';
import { DStream } from './dstream.ts';
import { millisecondsOf, Time, type Duration } from './time.ts';

type Transform<U> = (rdds: RDD<never>[], time: Time) => RDD<U> | Promise<RDD<U>>;

/** The way in to streaming: it makes input streams and, once started, runs a batch at every interval. */
export class StreamingContext {
  static #latest: StreamingContext | null = null;
  readonly sparkContext: SparkContext;
  /** @internal */
  readonly runner: StreamRunner<Held>;
  readonly #graph: StreamGraph<Held>;

  constructor(context: SparkContext | SparkConf, batchDuration: Duration) {
    if (!(context instanceof SparkContext || context instanceof SparkConf)) {
      throw new TypeError(errors.needsContext(preview(context)));
    }
    const intervalMs = millisecondsOf(batchDuration, 'A StreamingContext');
    this.sparkContext = context instanceof SparkConf ? new SparkContext(context) : context;
    this.#graph = new StreamGraph(this.sparkContext.application, intervalMs, bindingOf(this.sparkContext.application));
    this.runner = new StreamRunner(this.#graph);
  }

  /** The context that is running, if one is. */
  static getActive(): StreamingContext | null {
    return StreamingContext.#latest?.getState() === 'ACTIVE' ? StreamingContext.#latest : null;
  }

  static getActiveOrCreate(create: () => StreamingContext): StreamingContext {
    return StreamingContext.getActive() ?? create();
  }

  /** Calls `create`. If it checkpoints to this folder, its state and windows go on from where an earlier run left them. */
  static getOrCreate(checkpointPath: string, create: () => StreamingContext): StreamingContext {
    const context = create();
    context.runner.recoveryPath = checkpointPath;
    return context;
  }

  /** @internal */
  get application(): Application {
    return this.#graph.application;
  }

  getState(): StreamingState {
    return this.runner.state;
  }

  /** Where streams with state save it now and then. */
  checkpoint(directory: string): void {
    this.application.checkpoints.setDirectory(directory);
  }

  /** Keeps each batch's RDDs for at least this long. */
  remember(duration: Duration): void {
    this.#graph.remember(millisecondsOf(duration, 'remember'));
  }

  /** Takes RDDs from the front of an array, which the program may go on pushing to: one a batch, or all there are. */
  queueStream<T extends Value>(queue: RDD<T>[], oneAtATime = true, defaultRDD?: RDD<T>): DStream<T> {
    const label = labelOf('queueStream');
    if (!Array.isArray(queue)) throw new TypeError(errors.needsQueue(preview(queue)));
    const next = async (): Promise<Held> => {
      const taken = await Promise.all(queue.splice(0, oneAtATime ? 1 : queue.length).map((rdd) => hold(rdd, label)));
      if (taken.length > 0) return oneAtATime ? taken[0] : unionOf(this.application, label, taken);
      return defaultRDD ? hold(defaultRDD, label) : fromPartitions(this.application, label, [[]]);
    };
    return this.wrap(transformed(this.#graph, label, [], next));
  }

  /** The lines that a TCP server sends or, in the page, that you type into the Sources panel. */
  socketTextStream(hostname: string, port: number, _storageLevel?: StorageLevel): DStream<string> {
    return this.input('socketTextStream', socketSource(hostname, port), (label, blocks) =>
      fromPartitions(this.application, label, blocks),
    );
  }

  /** The lines of each file that appears in a folder from now on. */
  textFileStream(directory: string): DStream<string> {
    return this.input('textFileStream', folderSource(this.application, directory), (label, splits) =>
      fromSplits(this.application, label, readTextSplit(), splits),
    );
  }

  union<T>(streams: readonly DStream<T>[]): DStream<T> {
    const label = labelOf('union');
    const parents = streams.map((stream) => streamOf(stream, 'union'));
    return this.wrap(
      transformed(this.#graph, label, parents, async (_, held) => unionOf(this.application, label, held)),
    );
  }

  /** Makes each batch's RDD from those of several streams. */
  transform<T, U>(
    streams: readonly DStream<T>[],
    f: (rdds: RDD<T>[], time: Time) => RDD<U> | Promise<RDD<U>>,
  ): DStream<U> {
    checkCallback(f, 'transform');
    return this.transformAs('transform', streams, f);
  }

  /** Starts the clock and returns at once. Batches run while the program awaits. */
  start(): void {
    this.runner.start();
    StreamingContext.#latest = this;
  }

  /** Waits until the context is stopped, or throws the error of a batch that fails. */
  async awaitTermination(): Promise<void> {
    await this.awaitTerminationOrTimeout(Infinity);
  }

  /** As `awaitTermination`, for at most so many milliseconds. Gives whether the context has stopped. */
  awaitTerminationOrTimeout(timeout: number | Duration): Promise<boolean> {
    const ms = typeof timeout === 'number' ? timeout : millisecondsOf(timeout, 'awaitTerminationOrTimeout');
    return this.application.driver.track(this.runner.awaitTermination(ms)).then();
  }

  /** Stops after the running batch or, gracefully, once all that has been received is processed. */
  async stop(stopSparkContext = true, stopGracefully = false): Promise<void> {
    await this.application.driver.track(this.runner.stop(stopGracefully, true));
    if (stopSparkContext) this.application.stop();
  }

  /** @internal */
  input<Cut, T>(operation: string, source: StreamSource<Cut>, toRdd: (label: Label, cut: Cut) => Held): DStream<T> {
    const label = labelOf(operation);
    return this.wrap(this.#graph.addInput(label, source, async (cut) => toRdd(label, cut)));
  }

  /** @internal */
  transformAs<U>(operation: string, streams: readonly unknown[], f: Transform<U>): DStream<U> {
    const label = labelOf(operation);
    const parents = streams.map((stream) => streamOf(stream, operation));
    const run = async (time: number, held: Held[]): Promise<Held> => {
      const rdds = held.map(({ rdd }) => rdd as RDD<never>);
      return hold(await f(rdds, new Time(time)), label);
    };
    return this.wrap(transformed(this.#graph, label, parents, run));
  }

  /** @internal */
  wrap<T>(stream: Stream<Held>): DStream<T> {
    return new DStream<T>(this, stream);
  }

  /** @internal */
  get [DRIVER_ONLY](): string {
    return 'the StreamingContext';
  }
}

refuseMethods(
  StreamingContext,
  'StreamingContext',
  'addStreamingListener binaryRecordsStream fileStream rawSocketStream receiverStream socketStream',
);

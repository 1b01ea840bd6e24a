import type { Application } from '../engine/driver/application.ts';
import { currentDriver } from '../engine/driver/driver.ts';
import type { Site } from '../engine/events/schema.ts';
import { groupFiles, splitFiles } from '../engine/files/splits.ts';
import type { RddNode } from '../engine/lineage/rdd-node.ts';
import { callSite, DRIVER_ONLY } from '../engine/serialization/index.ts';
import { SPARK_VERSION } from '../engine/spark-version.ts';
import { errors } from '../messages/en/errors/rdd.ts';
import {
  CollectionAccumulator,
  DoubleAccumulator,
  LongAccumulator,
  register,
  type AccumulatorV2,
} from './accumulators.ts';
import { planOf } from './api/plan-of.ts';
import type { Value } from './api/types.ts';
import { refuseMethods } from './api/unsupported.ts';
import { Broadcast } from './broadcast.ts';
import { Backlog } from './plan/backlog.ts';
import { Call } from './plan/call.ts';
import { Deferred, type RddPlan } from './plan/deferred.ts';
import { defineUnion } from './plan/narrow.ts';
import { defineFiles, defineRange, defineSlices, defineSource } from './plan/sources.ts';
import { RDD } from './rdd.ts';
import { preview } from './records/preview.ts';
import { SparkConf } from './spark-conf.ts';
import { withIterator } from './tasks/actions.ts';
import { readObjectFiles, readSlice, readTextSplit, readWholeFiles } from './tasks/sources.ts';

/** @internal Makes a context that starts no application. */
export const ON_FIRST_USE = new SparkConf();

/** The way in to Spark: it makes RDDs, broadcasts and accumulators. Every program has one ready, as `sc`. */
export class SparkContext {
  #application: Application | undefined;

  /** Starts a context with settings of your own. Only one can run at a time. */
  constructor(conf?: SparkConf);
  constructor(master: string, appName: string, conf?: SparkConf);
  constructor(first: SparkConf | string = new SparkConf(), appName?: string, base?: SparkConf) {
    if (first === ON_FIRST_USE) return;
    const conf = Object.fromEntries((typeof first === 'string' ? base : first)?.getAll() ?? []);
    if (typeof first === 'string') conf['spark.master'] = first;
    if (appName) conf['spark.app.name'] = appName;
    this.#application = currentDriver().startApplication(conf);
  }

  /** The running context, or else a new one. */
  static getOrCreate(conf?: SparkConf): SparkContext {
    const { active } = currentDriver();
    return active ? SparkContext.of(active) : new SparkContext(conf);
  }

  /** @internal */
  static of(application: Application): SparkContext {
    const context = readyMadeContext();
    context.#application = application;
    return context;
  }

  /** @internal */
  get application(): Application {
    return (this.#application ??= currentDriver().active ?? currentDriver().startApplication({}));
  }

  get master(): string {
    return this.application.conf['spark.master'];
  }

  get appName(): string {
    return this.application.conf['spark.app.name'];
  }

  get applicationId(): string {
    return this.application.id;
  }

  /** The version of Spark that Shuffleboard follows. */
  get version(): string {
    return SPARK_VERSION;
  }

  /** How many partitions `parallelize` makes by default: the N of `local[N]`. */
  get defaultParallelism(): number {
    return this.application.settings.defaultParallelism;
  }

  get defaultMinPartitions(): number {
    return Math.min(this.defaultParallelism, 2);
  }

  get isStopped(): boolean {
    return this.#application?.isStopped ?? false;
  }

  /** A copy of the settings in force. */
  getConf(): SparkConf {
    return new SparkConf().setAll(Object.entries(this.application.conf));
  }

  /** Makes an RDD of these records, cut into even slices. */
  parallelize<T extends Value>(records: Iterable<T>, numSlices?: number): RDD<T> {
    return this.#slices('parallelize', records, numSlices);
  }

  /** Another name for `parallelize`. */
  makeRDD<T extends Value>(records: Iterable<T>, numSlices?: number): RDD<T> {
    return this.#slices('makeRDD', records, numSlices);
  }

  /** The numbers from `start` up to but not including `end`; with one argument, from 0 up to it. */
  range(start: number, end?: number, step = 1, numSlices = this.defaultParallelism): RDD<number> {
    return this.#source('range', (call) =>
      defineRange(call, end === undefined ? 0 : start, end ?? start, step, numSlices),
    );
  }

  /** An RDD with no partitions. */
  emptyRDD<T = never>(): RDD<T> {
    return this.#source('emptyRDD', (call) => defineSource(call, readSlice(), []));
  }

  /** The lines of a file, a folder or a glob; several may be separated by commas. A `.gz` file is one partition. */
  textFile(path: string, minPartitions = this.defaultMinPartitions): RDD<string> {
    return this.#source('textFile', (call) =>
      defineFiles(call, path, readTextSplit(), (files) => splitFiles(files, minPartitions)),
    );
  }

  /** A `[path, content]` pair for each file. */
  wholeTextFiles(path: string, minPartitions = this.defaultMinPartitions): RDD<[string, string]> {
    return this.#source('wholeTextFiles', (call) =>
      defineFiles(call, path, readWholeFiles(), (files) => groupFiles(files, minPartitions), true),
    );
  }

  /** Reads what `saveAsObjectFile` wrote, a partition for each file. */
  objectFile<T>(path: string): RDD<T> {
    return this.#source('objectFile', (call) => defineFiles(call, path, readObjectFiles(), (files) => files));
  }

  /** The partitions of all these RDDs, one after another. */
  union<T>(...rdds: RDD<T>[] | [readonly RDD<T>[]]): RDD<T> {
    const call = this.begin('union');
    const plans = rdds.flat().map((rdd) => planOf(rdd, 'union'));
    return this.wrap(
      Deferred.define(call, plans, () =>
        defineUnion(
          call,
          plans.map(({ value }) => value),
        ),
      ),
    );
  }

  /** Shares a read-only value, sent once to each executor. Tasks read it as `.value`. */
  broadcast<T>(value: T): Broadcast<T> {
    return new Broadcast(this.application, value, this.site);
  }

  /** A counter that tasks `add` to and the driver reads. A transformation that runs twice adds twice. */
  longAccumulator(name?: string): LongAccumulator {
    return this.register(new LongAccumulator(), name);
  }

  /** A sum that tasks `add` to and the driver reads. */
  doubleAccumulator(name?: string): DoubleAccumulator {
    return this.register(new DoubleAccumulator(), name);
  }

  /** A list that tasks `add` to and the driver reads. */
  collectionAccumulator<T>(name?: string): CollectionAccumulator<T> {
    return this.register(new CollectionAccumulator<T>(), name);
  }

  /** Lets tasks add to an accumulator of your own class. */
  register<A extends AccumulatorV2<unknown, unknown>>(accumulator: A, name?: string): A {
    register(this.application, accumulator, name);
    return accumulator;
  }

  /** Runs `f` on some partitions, all by default, and gives its results. */
  runJob<T, U>(rdd: RDD<T>, f: (records: IterableIterator<T>) => U, partitions?: readonly number[]): Promise<U[]> {
    const call = this.begin('runJob');
    const plan = planOf(rdd, 'runJob');
    return Backlog.of(this.application).start(
      async () => (await call.runJob(plan.value, withIterator(f, true), partitions)) as U[],
    );
  }

  /** Where `checkpoint` saves RDDs. */
  setCheckpointDir(directory: string): void {
    this.application.checkpoints.setDirectory(directory);
  }

  getCheckpointDir(): string | null {
    return this.application.checkpoints.directory;
  }

  /** Has no effect: Shuffleboard writes no log lines. */
  setLogLevel(_level: string): void {}

  cancelAllJobs(): void {
    this.application.cancelJobs(errors.cancelled());
  }

  /** Ends the application. A new SparkContext can be made afterwards. */
  stop(): void {
    (this.#application ?? currentDriver().active)?.stop();
  }

  /** @internal The user's line that the work in hand belongs to. */
  get site(): Site | null {
    return callSite();
  }

  /** @internal */
  begin(operation: string): Call {
    return Call.begin(this.application, operation);
  }

  /** @internal */
  wrap<T>(plan: RddPlan): RDD<T> {
    return new RDD<T>(this, plan);
  }

  /** @internal */
  get [DRIVER_ONLY](): string {
    return 'the SparkContext';
  }

  #slices<T>(operation: string, records: Iterable<T>, numSlices = this.defaultParallelism): RDD<T> {
    if (typeof records?.[Symbol.iterator] !== 'function') {
      throw new TypeError(errors.needsIterable(operation, preview(records)));
    }
    return this.#source(operation, (call) => defineSlices(call, [...records], numSlices));
  }

  #source<T>(operation: string, build: (call: Call) => RddNode): RDD<T> {
    const call = this.begin(operation);
    return this.wrap(Deferred.define(call, [], () => build(call)));
  }
}

refuseMethods(
  SparkContext,
  'SparkContext',
  `addArchive addFile addJar addSparkListener binaryFiles binaryRecords cancelJobGroup getPersistentRDDs hadoopFile
  hadoopRDD newAPIHadoopFile newAPIHadoopRDD sequenceFile setJobDescription setJobGroup setLocalProperty submitJob`,
);

/** @internal The global `sc`. It starts when first used, so that a program is free to make its own instead. */
export const readyMadeContext = (): SparkContext => new SparkContext(ON_FIRST_USE);

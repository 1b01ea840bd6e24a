import type { Application } from '../../engine/driver/application.ts';
import { DRIVER_ONLY, NAME_AS } from '../../engine/serialization/index.ts';
import { errors } from '../../messages/en/errors/streaming.ts';
import { addMethods } from '../../rdd/api/add-methods.ts';
import { refuseMethods } from '../../rdd/api/unsupported.ts';
import { LibraryCall } from '../../rdd/library-call.ts';
import type { RDD } from '../../rdd/rdd.ts';
import { lineText } from '../../rdd/records/line-text.ts';
import { preview } from '../../rdd/records/preview.ts';
import { StorageLevel } from '../../rdd/storage-level.ts';
import { transformed } from '../core/operators.ts';
import type { Label, Stream } from '../core/stream.ts';
import { checkCallback, streamOf } from './arguments.ts';
import { hold, labelOf, type Held } from './batch-rdds.ts';
import type { StreamingContext } from './context.ts';
import { Duration, millisecondsOf, Time } from './time.ts';
import * as stateless from './stateless.ts';
import * as windows from './windows.ts';

const RULE = '-'.repeat(43);

declare const RECORD: unique symbol;
type Operations = typeof stateless & typeof windows;

// oxlint-disable typescript/no-unsafe-declaration-merging -- `addMethods` adds all that the interface declares.
// oxlint-disable-next-line no-unused-vars
export interface DStream<T> extends Operations {}

/**
 * A stream of records, as one RDD for each batch. It is a recipe: nothing runs until it has an output such as `print`
 * and its context is started.
 */
export class DStream<T> {
  /** Only for the type checker, as the methods that mention `T` are declared elsewhere. */
  declare readonly [RECORD]?: T;
  readonly context: StreamingContext;
  /** @internal */
  readonly stream: Stream<Held>;

  /** @internal */
  constructor(context: StreamingContext, stream: Stream<Held>) {
    this.context = context;
    this.stream = stream;
  }

  /** How often it has an RDD. */
  get slideDuration(): Duration {
    return new Duration(this.stream.slideMs);
  }

  /** Caches each batch's RDD until no later batch needs it. */
  cache(): this {
    return this.persist();
  }

  persist(level: StorageLevel = StorageLevel.MEMORY_ONLY_SER): this {
    if (!(level instanceof StorageLevel)) throw new TypeError(errors.needsLevel(preview(level)));
    this.stream.persist(level);
    return this;
  }

  /** Saves its RDD this often, and cuts the lineage there. */
  checkpoint(interval: Duration): this {
    this.stream.checkpoint(millisecondsOf(interval, 'checkpoint'));
    return this;
  }

  /** Its RDDs from one time to another, of those that it still remembers. */
  async slice(from: Time, to: Time): Promise<RDD<T>[]> {
    const held = await this.stream.slice(...this.context.runner.batchesBetween(from.milliseconds, to.milliseconds));
    return held.map(({ rdd }) => rdd as RDD<T>);
  }

  /** Calls `f` on the driver with each batch's RDD. The batch ends when the promise that `f` returns does. */
  foreachRDD(f: (rdd: RDD<T>, time: Time) => unknown): void {
    checkCallback(f, 'foreachRDD');
    this.stream.graph.addOutput(labelOf('foreachRDD'), this.stream, async (time, { rdd }) =>
      f(rdd as RDD<T>, new Time(time)),
    );
  }

  /** Prints the time and the first records of each batch. */
  print(num = 10): void {
    this.printAs(lineText, num);
  }

  /** @internal */
  printAs(textOf: (record: unknown) => string, num: number): void {
    this.#output('print', async (rdd, time) => {
      const first = await rdd.take(num + 1);
      const lines = [RULE, `Time: ${time} ms`, RULE, ...first.slice(0, num).map((record) => textOf(record))];
      const text = `${lines.join('\n')}\n${first.length > num ? '...\n' : ''}\n`;
      this.application.log.emit({ type: 'output', stream: 'stdout', text, executor: null, task: null });
    });
  }

  /** Saves each batch in a folder of its own, `prefix-time.suffix`. */
  saveAsTextFiles(prefix: string, suffix = ''): void {
    this.#output('saveAsTextFiles', (rdd, time) => rdd.saveAsTextFile(folderName(prefix, time, suffix)));
  }

  saveAsObjectFiles(prefix: string, suffix = ''): void {
    this.#output('saveAsObjectFiles', (rdd, time) => rdd.saveAsObjectFile(folderName(prefix, time, suffix)));
  }

  toString(): string {
    return `DStream[${this.stream.id}] at ${this.stream.label.operation}`;
  }

  /** @internal */
  [Symbol.for('nodejs.util.inspect.custom')](): string {
    return this.toString();
  }

  /** @internal */
  get [DRIVER_ONLY](): string {
    return 'a DStream';
  }

  /** @internal */
  [NAME_AS](name: string): void {
    this.stream.name ??= name;
  }

  /** @internal */
  get application(): Application {
    return this.stream.graph.application;
  }

  /** @internal The user's call, for the RDDs and jobs that a batch makes on its behalf. */
  callOf({ operation, site }: Label): LibraryCall {
    return new LibraryCall(this.application, operation, site);
  }

  /** @internal A stream whose every RDD is `build` of this one's and the `others`'. Its last step is the result. */
  derive<U>(
    label: Label,
    build: (call: LibraryCall, ...rdds: RDD<never>[]) => RDD<unknown>,
    others: unknown[] = [],
  ): DStream<U> {
    const parents = [this, ...others].map((each) => streamOf(each, label.operation));
    return this.context.wrap(
      transformed(this.stream.graph, label, parents, (_, held) => {
        const call = this.callOf(label);
        return hold(call.release(build(call, ...held.map(({ rdd }) => call.result(rdd as RDD<never>)))), label);
      }),
    );
  }

  #output(operation: string, act: (rdd: RDD<unknown>, time: number) => Promise<unknown>): void {
    const label = labelOf(operation);
    this.stream.graph.addOutput(label, this.stream, (time, { rdd }) => act(this.callOf(label).step(rdd), time));
  }
}

addMethods(DStream, { ...stateless, ...windows });

refuseMethods(DStream, 'DStream', 'mapWithState saveAsHadoopFiles saveAsNewAPIHadoopFiles');

const folderName = (prefix: string, time: number, suffix: string): string =>
  `${prefix ? `${prefix}-` : ''}${time}${suffix ? `.${suffix}` : ''}`;

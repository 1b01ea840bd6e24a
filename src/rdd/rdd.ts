import { untranslated } from '../engine/events/message.ts';
import { debugString } from '../engine/lineage/debug-string.ts';
import type { RddNode } from '../engine/lineage/rdd-node.ts';
import { DRIVER_ONLY, NAME_AS } from '../engine/serialization/index.ts';
import { errors } from '../messages/en/errors/rdd.ts';
import { addMethods } from './api/add-methods.ts';
import * as operations from './api/operations.ts';
import { planOf } from './api/plan-of.ts';
import { refuseMethods } from './api/unsupported.ts';
import type { SparkContext } from './context.ts';
import type { Partitioner } from './keys/partitioner.ts';
import { Backlog } from './plan/backlog.ts';
import type { Call } from './plan/call.ts';
import { Deferred, type RddPlan } from './plan/deferred.ts';
import { RangePartitioner } from './plan/range-partitioner.ts';
import { locate } from './records/blame.ts';
import { preview } from './records/preview.ts';
import { StorageLevel } from './storage-level.ts';

const names = new WeakMap<RddNode, string>();

function describe(node: RddNode): string {
  const { operation, id, site, role, detail } = node.info;
  const kind = node.dependencies.some(({ shuffle }) => shuffle !== null) ? 'ShuffledRDD' : 'RDD';
  const part = role === 'combine' ? 'map-side combine' : detail && untranslated(detail);
  return [
    names.get(node),
    `${kind}[${id}] at ${operation}`,
    part && `(${part})`,
    site && `at line ${site.line}`,
    node.storage && `[${StorageLevel.of(node.storage)}]`,
  ]
    .filter(Boolean)
    .join(' ');
}

declare const RECORD: unique symbol;
type Operations = typeof operations;

// oxlint-disable typescript/no-unsafe-declaration-merging -- `addMethods` adds all that the interface declares.
// oxlint-disable-next-line no-unused-vars
export interface RDD<T> extends Operations {}

/**
 * A collection of records, cut into partitions that executors compute. It is a recipe, not data: a transformation
 * such as `map` makes a new recipe at once, and only an action such as `collect` runs a job.
 */
export class RDD<T> {
  /** Only for the type checker, as the methods that mention `T` are declared elsewhere. */
  declare readonly [RECORD]?: T;
  readonly sparkContext: SparkContext;
  /** @internal */
  readonly plan: RddPlan;
  /** The name given by `setName`. */
  name: string | null = null;
  #hasVariable = false;

  /** @internal */
  constructor(context: SparkContext, plan: RddPlan) {
    this.sparkContext = context;
    this.plan = plan;
  }

  get context(): SparkContext {
    return this.sparkContext;
  }

  get id(): number {
    return this.plan.value.id;
  }

  /** How its keys are placed, if that is known. Operations by key need no shuffle then. */
  get partitioner(): Partitioner | null {
    return this.plan.value.partitioner as Partitioner | null;
  }

  /** After a sort the number depends on a sample of the keys, so `await rdd.ready()` first. */
  getNumPartitions(): number {
    return this.plan.value.numPartitions;
  }

  /** Waits for the sampling job of an earlier sort, which decides the partitions. It runs no job of its own. */
  ready(): Promise<this> {
    return this.act('ready', async () => this);
  }

  /** Names it in the picture and in `toDebugString`. */
  setName(name: string): this {
    this.name = name;
    this.plan.use((node) => {
      names.set(node, name);
      this.plan.application.log.emit({ type: 'named', target: 'rdd', id: node.id, name: String(name), by: 'setName' });
    });
    return this;
  }

  /** Keeps each partition in memory once an action has computed it. */
  cache(): this {
    return this.persist();
  }

  /** Keeps each partition, at the given level, once an action has computed it. */
  persist(level: StorageLevel = StorageLevel.MEMORY_ONLY): this {
    if (!(level instanceof StorageLevel)) {
      throw new TypeError(errors.needsLevel(preview(level)));
    }
    const { site } = this.sparkContext;
    this.plan.use((node) => this.plan.application.persist(node, level, site));
    return this;
  }

  /** Drops the cached partitions, and stops caching. */
  unpersist(_blocking = false): this {
    const { site } = this.sparkContext;
    this.plan.use((node) => this.plan.application.unpersist(node, site));
    return this;
  }

  /** The level set by `cache` or `persist`. */
  getStorageLevel(): StorageLevel {
    return StorageLevel.of(this.plan.value.storage);
  }

  /** After its first action, saves it to the checkpoint folder and forgets its parents. That is an extra job. */
  checkpoint(): void {
    const { site } = this.sparkContext;
    this.plan.use((node) => this.plan.application.checkpoints.mark(node, site));
  }

  /** Forgets its parents once it is cached. It is lost if an executor is. */
  localCheckpoint(): this {
    const { site } = this.sparkContext;
    this.plan.use((node) => this.plan.application.checkpoints.markLocal(node, true, site));
    return this;
  }

  /** Whether the checkpoint has been written, which happens after the next action. */
  isCheckpointed(): boolean {
    return this.plan.application.checkpoints.status(this.plan.value).isDone;
  }

  /** The folder that holds the checkpoint, once it is written. */
  getCheckpointFile(): string | null {
    return this.plan.application.checkpoints.status(this.plan.value).folder;
  }

  /** Its lineage as text, indented at each shuffle. */
  toDebugString(): string {
    return debugString(this.plan.value, describe);
  }

  toString(): string {
    return this.plan.isSettled ? describe(this.plan.value) : 'RDD (waiting for a sort to sample its keys)';
  }

  /** @internal */
  [Symbol.for('nodejs.util.inspect.custom')](): string {
    return this.toString();
  }

  /** @internal */
  get [DRIVER_ONLY](): string {
    return 'an RDD';
  }

  /** @internal It keeps the first variable that it is stored in. */
  [NAME_AS](name: string): void {
    if (this.#hasVariable) return;
    this.#hasVariable = true;
    this.plan.use(({ id }) =>
      this.plan.application.log.emit({ type: 'named', target: 'rdd', id, name, by: 'variable' }),
    );
  }

  /** @internal */
  begin(operation: string): Call {
    return this.sparkContext.begin(operation);
  }

  /** @internal A transformation. `build` gets this RDD's node and the `others`', once they and `partitioning` are known. */
  derive<U>(
    operation: string | Call,
    build: (call: Call, ...nodes: RddNode[]) => RddNode,
    { others = [], partitioning }: { others?: unknown[]; partitioning?: unknown } = {},
  ): RDD<U> {
    const call = typeof operation === 'string' ? this.begin(operation) : operation;
    const plans = [this.plan, ...others.map((other) => planOf(other, call.caller.operation))];
    const needs = partitioning instanceof RangePartitioner ? [...plans, partitioning.ranges] : plans;
    return this.sparkContext.wrap(Deferred.define(call, needs, () => build(call, ...plans.map(({ value }) => value))));
  }

  /** @internal An action. */
  act<Result>(operation: string, run: (call: Call, node: RddNode) => Promise<Result>): Promise<Result> {
    const call = this.begin(operation);
    return Backlog.of(call.application).start(async () => {
      try {
        return await run(call, this.plan.value);
      } catch (error) {
        throw locate(error, call.caller);
      }
    });
  }
}

addMethods(RDD, operations);
refuseMethods(
  RDD,
  'RDD',
  `barrier collectAsync countApprox countApproxDistinct countApproxDistinctByKey countAsync countByKeyApprox
  countByValueApprox filterByRange foreachAsync meanApprox sampleByKeyExact saveAsHadoopDataset saveAsHadoopFile
  saveAsNewAPIHadoopDataset saveAsNewAPIHadoopFile saveAsSequenceFile sumApprox takeAsync toJavaRDD withResources`,
);

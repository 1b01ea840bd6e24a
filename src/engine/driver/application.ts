import { errors } from '../../messages/en/errors/engine.ts';
import type { Action, ShuffleWriter } from '../computation.ts';
import type { Conf, Settings } from '../conf.ts';
import type { EventLog } from '../events/event-log.ts';
import type { RddInfo, Site } from '../events/schema.ts';
import { parentPartitions } from '../lineage/partition-mapping.ts';
import { checkPartitionCount, RddNode, type NodeDefinition, type ShuffleDependency } from '../lineage/rdd-node.ts';
import { pipelinedRdds } from '../scheduler/pipeline.ts';
import type { JobGoal, JobLabel } from '../scheduler/messages.ts';
import { deserialize } from '../serialization/index.ts';
import { SparkError } from '../spark-error.ts';
import { storageLevelName, type StorageFlags } from '../storage/storage-level.ts';
import { Accumulators } from './accumulators.ts';
import { Broadcasts } from './broadcasts.ts';
import { Checkpoints } from './checkpoints.ts';
import { Cluster } from './cluster.ts';
import type { Driver } from './driver.ts';
import { FaultInjector } from './faults.ts';
import { JobRunner } from './job-runner.ts';
import { TaskLauncher } from './task-launcher.ts';

/** How an RDD appears in the picture. */
export type NodeLabel = Omit<RddInfo, 'id' | 'parents' | 'partitioner'>;

/** What stands behind a SparkContext in any language: it defines RDDs and runs jobs on executors of its own. */
export class Application {
  readonly id: string;
  readonly driver: Driver;
  readonly log: EventLog;
  readonly conf: Conf;
  readonly settings: Settings;
  readonly cluster: Cluster;
  readonly broadcasts: Broadcasts;
  readonly accumulators: Accumulators;
  readonly checkpoints = new Checkpoints(this);
  readonly faults: FaultInjector;
  isStopped = false;
  private readonly jobs: JobRunner;
  private readonly nextIds = { rdd: 0, call: 0, shuffle: 0, job: 0 };
  /** Frees a shuffle's blocks once no RDD can read them, as Spark's context cleaner does. */
  private readonly cleaner = new FinalizationRegistry<number>((shuffle) => this.cluster.removeShuffle(shuffle));

  constructor(id: string, driver: Driver, conf: Conf, settings: Settings) {
    this.id = id;
    this.driver = driver;
    this.log = driver.log;
    this.conf = conf;
    this.settings = settings;
    this.cluster = new Cluster(driver.pool, this.log, settings.cacheMemory);
    this.broadcasts = new Broadcasts(this.cluster, this.log);
    this.accumulators = new Accumulators(this.log);
    this.faults = new FaultInjector(driver.options.faults, driver.options.code, this.cluster, this.log);
    const launcher = new TaskLauncher(driver, this.cluster, this.broadcasts);
    this.jobs = new JobRunner(settings, this.log, this.cluster, launcher, this.accumulators);
    this.jobs.afterTask = () => this.faults.afterTask();
    this.cluster.onChange = (input) => this.jobs.tell(input);
    this.cluster.onBroken = (error) => this.stop(errors.executorDidNotStart(error.message));
    this.cluster.add(settings.executors);
  }

  /** A number for the RDDs of one call by the user to share. */
  newCall(): number {
    return this.nextIds.call++;
  }

  defineRdd(label: NodeLabel, definition: NodeDefinition): RddNode {
    this.checkRunning();
    const parents = definition.dependencies.map(({ parent, shuffle }) => ({ rdd: parent.id, shuffle }));
    const info = { ...label, id: this.nextIds.rdd++, parents, partitioner: definition.partitioner?.describe() ?? null };
    return new RddNode(info, definition, this.log.emit);
  }

  defineShuffle(parent: RddNode, partitions: number, writer: ShuffleWriter): ShuffleDependency {
    const dependency = { parent, shuffle: this.nextIds.shuffle++, partitions: checkPartitionCount(partitions), writer };
    this.cleaner.register(dependency, dependency.shuffle);
    return dependency;
  }

  /** Runs `action` on some partitions, all by default, and gives the results in that order. */
  async runJob<Result>(
    node: RddNode,
    action: Action<unknown, Result>,
    label: JobLabel,
    partitions?: readonly number[],
  ): Promise<Result[]> {
    const count = node.numPartitions;
    const wanted = partitions ?? Array.from({ length: count }, (_, partition) => partition);
    const stray = wanted.find((partition) => !(Number.isInteger(partition) && partition >= 0 && partition < count));
    if (stray !== undefined) throw new SparkError(errors.noPartition(stray, count));
    const results = await this.submit({ rdd: node, partitions: [...new Set(wanted)] }, action, label);
    await this.checkpoints.saveAfterJob(node);
    return wanted.map((partition) => deserialize(results.get(partition) as Uint8Array) as Result);
  }

  /** Runs only the map side of a shuffle. Its sizes are then in `cluster.locations`. */
  async writeShuffle(dependency: ShuffleDependency, label: JobLabel): Promise<void> {
    await this.submit({ writes: dependency }, null, label);
  }

  persist(node: RddNode, level: StorageFlags, site: Site | null): void {
    const name = storageLevelName(level);
    if (node.storage && storageLevelName(node.storage) !== name) {
      throw new SparkError(errors.levelAssigned());
    }
    if (node.storage || name === 'NONE') return;
    node.storage = level;
    this.log.emit({ type: 'rddPersisted', rdd: node.id, level: name, site });
  }

  unpersist(node: RddNode, site: Site | null): void {
    if (!node.storage) return;
    node.storage = null;
    this.cluster.removeRdd(node.id);
    this.log.emit({ type: 'rddUnpersisted', rdd: node.id, site });
  }

  /** For each partition, whether an executor already holds its data or its input. */
  locatedPartitions(last: RddNode): boolean[] {
    const { locations } = this.cluster;
    const located = new Map<RddNode, boolean[]>();
    for (const node of pipelinedRdds(last)) {
      const isLocated = (partition: number): boolean =>
        locations.wasCachedAtJobStart(node.id, partition) ||
        node.dependencies.some((dependency, index) =>
          dependency.shuffle === null
            ? parentPartitions(node.mapping(index), partition).some((each) => located.get(dependency.parent)?.[each])
            : node.dependencies.length === 1 && locations.hasRecordsFor(dependency, partition),
        );
      located.set(
        node,
        Array.from({ length: node.numPartitions }, (_, partition) => isLocated(partition)),
      );
    }
    return located.get(last) ?? [];
  }

  setPace(paceMs: number): void {
    this.jobs.tell({ type: 'paceChanged', paceMs });
  }

  cancelJobs(message: string): void {
    this.jobs.cancelAll({ name: 'SparkError', message, site: null });
  }

  stop(reason = errors.contextStopped()): void {
    if (this.isStopped) return;
    this.isStopped = true;
    this.cancelJobs(reason);
    this.cluster.stop();
    this.log.emit({ type: 'applicationEnded' });
  }

  private submit(goal: JobGoal, action: Action | null, label: JobLabel): Promise<Map<number, Uint8Array>> {
    this.checkRunning();
    const job = this.nextIds.job++;
    this.faults.beforeJob(job, label);
    const results = this.jobs.run(job, goal, action, label);
    // A stream that has fallen behind always has a job running, and must not keep an ended program alive.
    return this.driver.stream ? results : this.driver.track(results);
  }

  private checkRunning(): void {
    if (this.isStopped) throw new SparkError('Cannot call methods on a stopped SparkContext.');
  }
}

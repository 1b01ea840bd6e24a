// A cluster that exists only on paper, for property tests. It obeys the scheduler, and checks each command as it comes.
import assert from 'node:assert/strict';
import type { Computation, ShuffleWriter } from '../computation.ts';
import { readSettings, type Conf } from '../conf.ts';
import type { ProgramError, RddInfo } from '../events/schema.ts';
import type { LostInput, TaskInputs } from '../executor/task-protocol.ts';
import { unionLayout } from '../lineage/layouts.ts';
import { parentPartitions } from '../lineage/partition-mapping.ts';
import { narrow, RddNode, type NodeDefinition } from '../lineage/rdd-node.ts';
import type { StorageFlags } from '../storage/storage-level.ts';
import { Locations } from './locations.ts';
import type { JobGoal, SchedulerCommand, SchedulerInput } from './messages.ts';
import { Scheduler } from './scheduler.ts';
import type { Task } from './stage.ts';

export interface RddShape {
  kind: 'source' | 'map' | 'union' | 'shuffle' | 'join';
  /** How many RDDs back each parent is. */
  parents: [number, number];
  partitions: number;
  cached: boolean;
}

export function lineageOf(shapes: readonly RddShape[]): RddNode[] {
  const nodes: RddNode[] = [];
  let shuffles = 0;
  for (const { kind, parents, partitions, cached } of shapes) {
    const [a, b] = parents.map((back) => nodes.at(-1 - (back % nodes.length))!);
    const wide = (parent: RddNode) => ({ parent, shuffle: shuffles++, partitions, writer: {} as ShuffleWriter });
    const definitions: Record<RddShape['kind'], () => Omit<NodeDefinition, 'computation'>> = {
      source: () => ({ dependencies: [], layout: () => ({ partitions }) }),
      map: () => ({ dependencies: [narrow(a)] }),
      union: () => ({ dependencies: [narrow(a), narrow(b)], layout: () => unionLayout([a, b]) }),
      shuffle: () => ({ dependencies: [wide(a)] }),
      join: () => ({ dependencies: [wide(a), wide(b)] }),
    };
    const definition = { ...definitions[a ? kind : 'source'](), computation: {} as Computation };
    const node = new RddNode({ id: nodes.length } as RddInfo, definition, () => {});
    if (cached) node.storage = {} as StorageFlags;
    nodes.push(node);
  }
  return nodes;
}

export const ERROR: ProgramError = { name: 'Error', message: 'broken', site: null };

type CommandOf<Type> = Extract<SchedulerCommand, { type: Type }>;
type Running = CommandOf<'launchTask'> & { abandoned?: boolean };

export class SimulatedCluster {
  readonly locations = new Locations();
  /** What each executor really holds. The scheduler's `locations` may be out of date. */
  readonly executors = new Map<number, Set<string>>();
  readonly running = new Map<number, Running>();
  readonly preparing: CommandOf<'prepareStage'>[] = [];
  readonly openJobs = new Map<number, { goal: JobGoal; delivered: number[] }>();
  readonly failedJobs: number[] = [];
  /** Every task that succeeded, in order. */
  readonly successes: Task[] = [];
  now = 0;
  private wakeAt: number | undefined;
  private readonly openAttempts = new Set<string>();
  private readonly scheduler: Scheduler;
  private jobs = 0;
  private nextExecutor = 0;

  constructor(conf: Conf) {
    this.scheduler = new Scheduler(this.locations, readSettings(conf, 2));
  }

  tell(input: SchedulerInput): void {
    this.wakeAt = undefined;
    for (const command of this.scheduler.handle(input, this.now)) this.obey(command);
    const isUnderWay = this.running.size > 0 || this.preparing.length > 0 || this.wakeAt !== undefined;
    assert(isUnderWay || this.openJobs.size === 0 || this.executors.size === 0, 'A job is stuck');
    if (this.openJobs.size > 0) return;
    assert.deepEqual([...this.openAttempts], [], 'A stage outlives its jobs');
    for (const { abandoned } of this.running.values()) assert(abandoned, 'A task is wanted by no job');
  }

  submit(goal: JobGoal): void {
    this.openJobs.set(this.jobs, { goal, delivered: [] });
    this.tell({ type: 'jobSubmitted', job: this.jobs++, goal, label: { action: 'count', site: null } });
  }

  addExecutor(): void {
    this.executors.set(this.nextExecutor, new Set());
    this.tell({ type: 'executorsAdded', executors: [this.nextExecutor++] });
  }

  loseExecutor(executor: number, crash?: ProgramError): void {
    this.executors.delete(executor);
    this.tell({ type: 'executorLost', executor, crash });
    for (const { task } of this.running.values()) assert.notEqual(task.executor, executor, 'A lost task has no end');
  }

  prepare(index: number): void {
    const [{ stage, attempt }] = this.preparing.splice(index, 1);
    this.tell({ type: 'stagePrepared', stage, attempt, closureBytes: 0 });
  }

  /** The task succeeds, unless something that it was told to fetch is gone. */
  finish({ task, inputs }: Running): void {
    const lost = this.lostInputs(inputs);
    if (lost.length > 0) return this.tell({ type: 'fetchFailed', task: task.id, lost });
    const { stage, partition, executor } = task;
    const held = this.executors.get(executor)!;
    for (const [node, index] of this.partitionsComputed(task, inputs)) {
      if (!node.storage) continue;
      held.add(`rdd ${node.id} ${index}`);
      this.locations.addBlock(node.id, index, executor);
    }
    if (stage.writes) held.add(`shuffle ${stage.writes.shuffle} ${partition}`);
    const ones = Array<number>(stage.writes?.partitions ?? 0).fill(1);
    this.tell({ type: 'taskSucceeded', task: task.id, mapStatus: { records: ones, bytes: ones } });
  }

  /** Lets everything run to its end, with no more faults. */
  settle(): void {
    if (this.executors.size === 0) this.addExecutor();
    for (let steps = 0; this.openJobs.size + this.running.size + this.preparing.length > 0; steps++) {
      assert(steps < 100_000, 'The jobs never end');
      const [first] = this.running.values();
      if (this.preparing.length > 0) this.prepare(0);
      else if (first) this.finish(first);
      else this.wait(Math.max(0, this.wakeAt! - this.now));
    }
  }

  wait(ms: number): void {
    const busy = this.running.size + this.preparing.length;
    this.now += ms;
    this.tell({ type: 'woken' });
    const hasStarted = this.running.size + this.preparing.length > busy;
    assert(hasStarted || (this.wakeAt ?? Infinity) > this.now, 'It wakes again and again with nothing to do');
  }

  private lostInputs({ blocks, cached }: TaskInputs): LostInput[] {
    const holds = (executor: number, block: string) => this.executors.get(executor)?.has(block);
    return [
      ...blocks.filter(({ shuffle, map, executor }) => !holds(executor, `shuffle ${shuffle} ${map}`)),
      ...cached.flatMap(({ rdd, partition, holders }) =>
        holders.some((executor) => holds(executor, `rdd ${rdd} ${partition}`))
          ? []
          : holders.map((executor) => ({ rdd, partition, executor })),
      ),
    ];
  }

  private partitionsComputed({ stage, partition }: Task, { cached }: TaskInputs): [RddNode, number][] {
    const visit = (node: RddNode, index: number): [RddNode, number][] => {
      if (cached.some((block) => block.rdd === node.id && block.partition === index)) return [];
      const parents = node.dependencies.flatMap(({ parent, shuffle }, at) =>
        shuffle === null ? parentPartitions(node.mapping(at), index).flatMap((each) => visit(parent, each)) : [],
      );
      return [[node, index], ...parents];
    };
    return visit(stage.rdd, partition);
  }

  private obey(command: SchedulerCommand): void {
    switch (command.type) {
      case 'prepareStage':
        return void this.preparing.push(command);
      case 'launchTask':
        return this.launch(command);
      case 'abandonTask':
        return void Object.assign(this.running.get(command.task.id)!, { abandoned: true });
      case 'endTask':
        return this.endTask(command);
      case 'endJob':
        return this.endJob(command);
      case 'wakeAt':
        this.wakeAt = command.time;
        return;
      case 'emit': {
        const { event } = command;
        if (event.type !== 'stageSubmitted' && event.type !== 'stageEnded') return;
        const attempt = `${event.stage}.${event.attempt}`;
        assert.equal(this.openAttempts.delete(attempt), event.type === 'stageEnded', 'An attempt starts and ends once');
        if (event.type === 'stageSubmitted') this.openAttempts.add(attempt);
      }
    }
  }

  private launch(command: CommandOf<'launchTask'>): void {
    const { task, attempt, inputs } = command;
    const { stage, partition, executor } = task;
    const others = [...this.running.values()];
    assert(this.executors.has(executor), 'Its executor is dead');
    assert(!others.some((other) => other.task.executor === executor), 'Its executor is busy');
    assert(this.openAttempts.has(`${stage.id}.${attempt.number}`), 'Its stage is not submitted');
    const copies = others.filter((each) => !each.abandoned && each.task.stage === stage);
    const twins = copies.filter((each) => each.task.partition === partition).length;
    assert.equal(twins, task.placement === 'speculative' ? 1 : 0, 'Only speculation runs a partition twice at once');
    if (stage.writes) assert(!this.locations.mapOutput(stage.writes.shuffle, partition), 'Its output exists');

    const needed = this.partitionsComputed(task, inputs).flatMap(([node, index]) =>
      node.dependencies.flatMap(({ parent, shuffle }) =>
        shuffle === null ? [] : Array.from({ length: parent.numPartitions }, (_, map) => `${shuffle} ${map} ${index}`),
      ),
    );
    const given = inputs.blocks.map(({ shuffle, map, reduce }) => `${shuffle} ${map} ${reduce}`);
    assert.deepEqual(given.sort(), [...new Set(needed)].sort(), 'It reads each of its blocks once');
    this.running.set(task.id, { ...command });
  }

  private endTask({ task, outcome }: CommandOf<'endTask'>): void {
    const { abandoned } = this.running.get(task.id) ?? assert.fail('A task ends twice');
    this.running.delete(task.id);
    if (outcome !== 'success') return;
    assert(!abandoned, 'The result of an abandoned task is used');
    this.successes.push(task);
    if (!task.stage.writes) this.openJobs.get(task.job)!.delivered.push(task.partition);
  }

  private endJob({ job, error }: CommandOf<'endJob'>): void {
    const { goal, delivered } = this.openJobs.get(job) ?? assert.fail('A job ends twice');
    this.openJobs.delete(job);
    if (error) this.failedJobs.push(job);
    else if ('writes' in goal) assert(this.locations.isWritten(goal.writes), 'The shuffle is not written');
    else assert.deepEqual(delivered.sort(), [...goal.partitions].sort(), 'Each partition is delivered once');
  }
}

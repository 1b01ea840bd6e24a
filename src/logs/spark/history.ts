// A log as a whole. Spark never says that a stage is skipped or that a dependency is a shuffle; both take hindsight.
import { appendTo } from '../../trace/tallies.ts';
import type { SparkApplication } from '../log-sink.ts';
import { sparkFilesIn } from './call-sites.ts';
import type { Listened, ListenerEvent, SparkRddInfo } from './listener-events.ts';
import { TaskSlots } from './task-slots.ts';

export interface LoggedStage {
  id: number;
  name: string;
  /** In ascending order, which puts parents first. */
  rdds: number[];
  parents: number[];
  tasks: number;
  /** The storage levels of those of its RDDs that are persisted. */
  levels: Map<number, string>;
  /** Its RDDs that are read from a checkpoint. */
  checkpointed: number[];
}

export interface LoggedJob {
  Event: 'job';
  id: number;
  time: number;
  callSite: string;
  /** The operation that was under way, as Spark's JSON. */
  scope: string;
  /** Parents first, and the final stage last. */
  stages: LoggedStage[];
  /** Those of its stages that ran while it did. */
  ran: Set<number>;
  succeeded: boolean;
}

export type Entry = Exclude<ListenerEvent, Listened<'JobStart'>> | LoggedJob;

export class History {
  readonly entries: Entry[] = [];
  /** Each as it was first described: jobs repeat their whole lineage, which would take memory by the square. */
  readonly rdds = new Map<number, SparkRddInfo>();
  readonly jobs: LoggedJob[] = [];
  /** Spark's own source files. Its libraries call the RDD API as a user does, so call sites name them too. */
  readonly sparkFiles = new Set<string>();
  readonly application: SparkApplication = { name: '', id: '', version: '', master: '', program: null };
  readonly executorMemory = new Map<string, number>();
  /** The stages whose tasks wrote a shuffle. */
  readonly mapStages = new Set<number>();
  /** By `attemptKey`, the partitions that tasks were first started for. */
  readonly partitionsStarted = new Map<string, number[]>();
  startedAt: number | undefined;
  end: Listened<'ApplicationEnd'> | undefined;
  tasks = 0;
  hasBlockUpdates = false;
  /** Whether map outputs outlive their executors. */
  hasShuffleService = false;
  private readonly slots = new TaskSlots();
  private readonly openJobs = new Map<number, LoggedJob>();
  private readonly runningStages = new Set<number>();

  add(event: ListenerEvent): void {
    switch (event.Event) {
      case 'SparkListenerLogStart':
        this.application.version = event['Spark Version'];
        return;
      case 'SparkListenerEnvironmentUpdate':
        this.application.master = event['Spark Properties']['spark.master'];
        this.hasShuffleService = event['Spark Properties']['spark.shuffle.service.enabled'] === 'true';
        return;
      case 'SparkListenerApplicationStart':
        Object.assign(this.application, { name: event['App Name'], id: event['App ID'] });
        this.startedAt = event.Timestamp;
        return;
      case 'SparkListenerApplicationEnd':
        this.end = event;
        return;
      case 'SparkListenerBlockManagerAdded':
        this.executorMemory.set(event['Block Manager ID']['Executor ID'], event['Maximum Memory']);
        return;
      case 'SparkListenerJobStart':
        return this.startJob(event);
      case 'SparkListenerBlockUpdated':
        this.hasBlockUpdates = true;
        if (!event['Block Updated Info']['Block ID'].startsWith('rdd_')) return;
        break;
      case 'SparkListenerExecutorAdded':
        this.slots.addExecutor(event);
        break;
      case 'SparkListenerTaskStart':
      case 'SparkListenerTaskEnd':
        this.noteProgress(event);
        return void this.entries.push(...this.slots.order(event));
      default:
        this.noteProgress(event);
    }
    this.entries.push(event);
  }

  private noteProgress(event: ListenerEvent): void {
    switch (event.Event) {
      case 'SparkListenerJobEnd': {
        const job = this.openJobs.get(event['Job ID']);
        if (job) job.succeeded = event['Job Result'].Result === 'JobSucceeded';
        return void this.openJobs.delete(event['Job ID']);
      }
      case 'SparkListenerStageSubmitted': {
        const id = event['Stage Info']['Stage ID'];
        this.runningStages.add(id);
        for (const job of this.openJobs.values()) if (job.stages.some((stage) => stage.id === id)) job.ran.add(id);
        return;
      }
      case 'SparkListenerStageCompleted':
        return void this.runningStages.delete(event['Stage Info']['Stage ID']);
      case 'SparkListenerTaskStart':
        if (event['Task Info'].Attempt === 0) appendTo(this.partitionsStarted, attemptKey(event), partitionOf(event));
        return;
      case 'SparkListenerTaskEnd':
        this.tasks++;
        if (event['Task Type'] === 'ShuffleMapTask') this.mapStages.add(event['Stage ID']);
    }
  }

  private startJob({ Properties: properties, ...event }: Listened<'JobStart'>): void {
    for (const { Details } of event['Stage Infos']) for (const file of sparkFilesIn(Details)) this.sparkFiles.add(file);
    const stages = event['Stage Infos'].map((info) => this.readStage(info)).sort((a, b) => a.id - b.id);
    const job: LoggedJob = {
      Event: 'job',
      id: event['Job ID'],
      time: event['Submission Time'],
      callSite: properties['callSite.short'] || (stages.at(-1)?.name ?? ''),
      scope: properties['spark.rdd.scope'],
      stages,
      ran: new Set(stages.map(({ id }) => id).filter((id) => this.runningStages.has(id))),
      succeeded: false,
    };
    this.startedAt ??= job.time;
    this.openJobs.set(job.id, job);
    this.jobs.push(job);
    this.entries.push(job);
  }

  private readStage(info: Listened<'JobStart'>['Stage Infos'][number]): LoggedStage {
    const { 'Stage ID': id, 'Stage Name': name, 'Parent IDs': parents, 'Number of Tasks': tasks } = info;
    const stage: LoggedStage = { id, name, parents, tasks, rdds: [], levels: new Map(), checkpointed: [] };
    // Only a checkpoint is younger than the RDD that reads it. It is shown as a mark on that RDD.
    const checkpoints = new Set(
      info['RDD Info'].flatMap((rdd) => rdd['Parent IDs'].filter((own) => own >= rdd['RDD ID'])),
    );
    for (const rdd of info['RDD Info']) {
      const { 'RDD ID': own, 'Storage Level': level } = rdd;
      if (checkpoints.has(own)) continue;
      const older = rdd['Parent IDs'].filter((parent) => parent < own);
      if (older.length < rdd['Parent IDs'].length) stage.checkpointed.push(own);
      if (level !== 'NONE') stage.levels.set(own, level);
      const known = this.rdds.get(own);
      // A name can be given after the first job.
      if (known) known.Name = rdd.Name;
      else this.rdds.set(own, { ...rdd, 'Parent IDs': older });
      stage.rdds.push(own);
    }
    stage.rdds.sort((a, b) => a - b);
    return stage;
  }
}

export function attemptKey(of: { 'Stage ID': number; 'Stage Attempt ID': number }): string {
  return `${of['Stage ID']}.${of['Stage Attempt ID']}`;
}

export function partitionOf({ 'Task Info': info }: Listened<'TaskStart' | 'TaskEnd'>): number {
  return info['Partition ID'] ?? info.Index;
}

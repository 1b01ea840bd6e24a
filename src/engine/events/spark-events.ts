import { redact } from '../conf.ts';
import { SPARK_VERSION } from '../spark-version.ts';
import { untranslated } from './message.ts';
import type { BlockChange, EngineEvent, EventOf, StageInfo } from './schema.ts';
import { SparkLineage } from './spark-event-lineage.ts';
import { blockManager, HOST, jobResult, storageLevel, taskEndReason, taskMetrics } from './spark-event-parts.ts';
import type { Json } from './spark-event-parts.ts';

interface KnownStage extends StageInfo {
  name: string;
  /** Of its latest attempt. */
  submitted?: { tasks: number; time: number };
}

const listenerEvent = (name: string, fields: Json): Json => ({ Event: `SparkListener${name}`, ...fields });
const blockId = ({ rdd, partition }: { rdd: number; partition: number }): string => `rdd_${rdd}_${partition}`;
const sum = (numbers: readonly number[]): number => numbers.reduce((total, own) => total + own, 0);

/** Restates one application's events as Spark's listener events, with all that the History Server requires. */
export class SparkEventTranslator {
  private readonly lineage: SparkLineage;
  private readonly stages = new Map<number, KnownStage>();
  private readonly tasks = new Map<number, { start: EventOf<'taskStarted'>; info: Json }>();
  /** For each stage that is running, a partition's place among the attempt's tasks. */
  private readonly taskIndexes = new Map<number, Map<number, number>>();
  private readonly blockBytes = new Map<string, number>();
  private readonly applicationId: string;
  private readonly epoch: number;

  /** `epoch` is the clock's time when the run began. */
  constructor(applicationId: string, program: string, epoch: number) {
    this.applicationId = applicationId;
    this.lineage = new SparkLineage(program);
    this.epoch = epoch;
  }

  translate(event: EngineEvent): Json[] {
    this.lineage.note(event);
    const time = this.clock(event.time);
    switch (event.type) {
      case 'applicationStarted':
        return this.applicationStart(event, time);
      case 'applicationEnded':
        return [listenerEvent('ApplicationEnd', { Timestamp: time })];
      case 'executorAdded':
        return executorAdded(event, time);
      case 'executorRemoved':
        return executorRemoved(event, time);
      case 'rddUnpersisted':
        return [listenerEvent('UnpersistRDD', { 'RDD ID': event.rdd })];
      case 'blocksChanged':
        return event.changes.map((change) => this.blockUpdated(change, event.executor));
      case 'jobStarted':
        return [this.jobStart(event, time)];
      case 'jobEnded': {
        const result = jobResult(event.error);
        return [listenerEvent('JobEnd', { 'Job ID': event.job, 'Completion Time': time, 'Job Result': result })];
      }
      case 'stageSubmitted':
        return this.stageSubmitted(event, time);
      case 'stageEnded':
        return this.stageCompleted(event, time);
      case 'taskStarted':
        return [this.taskStart(event, time)];
      case 'taskEnded':
        return this.taskEnd(event, time);
      default:
        return [];
    }
  }

  private clock(time: number): number {
    return Math.round(this.epoch + time);
  }

  private applicationStart({ name, conf }: EventOf<'applicationStarted'>, time: number): Json[] {
    const properties = { 'spark.scheduler.mode': 'FIFO', ...Object.fromEntries(redact(conf)) };
    const nothing = {
      'JVM Information': {},
      'Hadoop Properties': {},
      'System Properties': {},
      'Classpath Entries': {},
    };
    const identity = { 'App Name': name, 'App ID': this.applicationId, User: 'shuffleboard' };
    return [
      listenerEvent('LogStart', { 'Spark Version': SPARK_VERSION }),
      listenerEvent('EnvironmentUpdate', { 'Spark Properties': properties, ...nothing }),
      listenerEvent('ApplicationStart', { ...identity, Timestamp: time }),
    ];
  }

  private jobStart({ job, action, site, stages }: EventOf<'jobStarted'>, time: number): Json {
    const callSite = this.lineage.callSite(action, site);
    const known = stages.map((stage): KnownStage => {
      const name = stage.shuffle === null ? callSite : this.lineage.mapStageName(stage);
      return { ...stage, name, submitted: this.stages.get(stage.id)?.submitted };
    });
    for (const stage of known) this.stages.set(stage.id, stage);
    return listenerEvent('JobStart', {
      'Job ID': job,
      'Submission Time': time,
      'Stage Infos': known.map((stage) => this.stageInfo({ ...stage, submitted: undefined }, 0)),
      'Stage IDs': known.map(({ id }) => id),
      Properties: { 'callSite.short': callSite },
    });
  }

  private stageInfo(stage: KnownStage, attempt: number): Json {
    return {
      'Stage ID': stage.id,
      'Stage Attempt ID': attempt,
      'Stage Name': stage.name,
      'Number of Tasks': stage.submitted?.tasks ?? stage.tasks,
      'RDD Info': this.lineage.rddInfos(stage),
      'Parent IDs': stage.parents,
      Details: '',
      'Submission Time': stage.submitted?.time,
      Accumulables: [],
    };
  }

  private stageSubmitted({ stage: id, attempt, partitions }: EventOf<'stageSubmitted'>, time: number): Json[] {
    const stage = this.stages.get(id);
    if (!stage) return [];
    stage.submitted = { tasks: partitions.length, time };
    this.taskIndexes.set(id, new Map(partitions.map((partition, index) => [partition, index])));
    return [listenerEvent('StageSubmitted', { 'Stage Info': this.stageInfo(stage, attempt), Properties: {} })];
  }

  private stageCompleted({ stage: id, attempt, outcome }: EventOf<'stageEnded'>, time: number): Json[] {
    const stage = this.stages.get(id);
    if (!stage?.submitted) return [];
    this.taskIndexes.delete(id);
    const failure = { done: undefined, inputLost: 'A map output was lost.', failed: 'Its job failed.' }[outcome];
    const info = { ...this.stageInfo(stage, attempt), 'Completion Time': time, 'Failure Reason': failure };
    return [listenerEvent('StageCompleted', { 'Stage Info': info })];
  }

  private taskStart(start: EventOf<'taskStarted'>, time: number): Json {
    const info = {
      'Task ID': start.task,
      Index: this.taskIndexes.get(start.stage)?.get(start.partition) ?? start.partition,
      Attempt: start.attempt,
      'Partition ID': start.partition,
      'Launch Time': time,
      'Executor ID': String(start.executor),
      Host: HOST,
      Locality: start.placement === 'cache' ? 'PROCESS_LOCAL' : 'ANY',
      Speculative: start.placement === 'speculative',
      'Getting Result Time': 0,
      'Finish Time': 0,
      Failed: false,
      Killed: false,
      Accumulables: [],
    };
    this.tasks.set(start.task, { start, info });
    const stage = { 'Stage ID': start.stage, 'Stage Attempt ID': start.stageAttempt };
    return listenerEvent('TaskStart', { ...stage, 'Task Info': info });
  }

  private taskEnd(end: EventOf<'taskEnded'>, time: number): Json[] {
    const task = this.tasks.get(end.task);
    this.tasks.delete(end.task);
    if (!task) return [];
    const { start, info } = task;
    const killed = end.outcome === 'superseded';
    const hits = end.partitions.filter(({ source }) => source === 'cache');
    const metrics = taskMetrics({
      ...end,
      runTime: time - this.clock(start.time),
      shuffleWrite: { records: sum(end.shuffleWrite?.records ?? []), bytes: end.shuffleWrite?.bytes ?? 0 },
      input: {
        records: sum(hits.map(({ count }) => count ?? 0)),
        bytes: sum(hits.map((hit) => this.blockBytes.get(blockId(hit)) ?? 0)),
      },
    });
    return [
      listenerEvent('TaskEnd', {
        'Stage ID': start.stage,
        'Stage Attempt ID': start.stageAttempt,
        'Task Type': this.stages.get(start.stage)?.shuffle === null ? 'ResultTask' : 'ShuffleMapTask',
        'Task End Reason': taskEndReason(end, start.executor),
        'Task Info': { ...info, 'Finish Time': time, Failed: end.outcome !== 'success' && !killed, Killed: killed },
        'Task Metrics': metrics,
      }),
    ];
  }

  private blockUpdated(block: BlockChange, executor: number): Json {
    const place = block.change === 'spilled' ? 'disk' : block.change === 'stored' ? block.medium : 'nowhere';
    if (place !== 'nowhere') this.blockBytes.set(blockId(block), block.bytes);
    const info = {
      'Block Manager ID': blockManager(executor),
      'Block ID': blockId(block),
      'Storage Level': storageLevel({ memory: 'MEMORY_ONLY', disk: 'DISK_ONLY', nowhere: 'NONE' }[place]),
      'Memory Size': place === 'memory' ? block.bytes : 0,
      'Disk Size': place === 'disk' ? block.bytes : 0,
    };
    return listenerEvent('BlockUpdated', { 'Block Updated Info': info });
  }
}

function executorAdded({ executor, memory }: EventOf<'executorAdded'>, time: number): Json[] {
  const info = { Host: HOST, 'Total Cores': 1, 'Log Urls': {} };
  const budget = { 'Maximum Memory': memory, 'Maximum Onheap Memory': memory, 'Maximum Offheap Memory': 0 };
  return [
    listenerEvent('ExecutorAdded', { Timestamp: time, 'Executor ID': String(executor), 'Executor Info': info }),
    listenerEvent('BlockManagerAdded', { 'Block Manager ID': blockManager(executor), ...budget, Timestamp: time }),
  ];
}

function executorRemoved({ executor, reason }: EventOf<'executorRemoved'>, time: number): Json[] {
  return [
    listenerEvent('BlockManagerRemoved', { 'Block Manager ID': blockManager(executor), Timestamp: time }),
    listenerEvent('ExecutorRemoved', {
      Timestamp: time,
      'Executor ID': String(executor),
      'Removed Reason': untranslated(reason),
    }),
  ];
}

import type { EngineEvent, EventOf, StageInfo } from './schema.ts';

export const SPARK_VERSION = '4.1.2';

type SparkEvent = { Event: string } & Record<string, unknown>;

/** Restates one application's events as Spark's listener events. */
export class SparkEventTranslator {
  private readonly stages = new Map<number, StageInfo & { name: string }>();
  private readonly tasks = new Map<number, EventOf<'taskStarted'>>();
  private readonly applicationId: string;
  private readonly epoch: number;

  /** `epoch` is the clock's time when the run began. */
  constructor(applicationId: string, epoch: number) {
    this.applicationId = applicationId;
    this.epoch = epoch;
  }

  translate(event: EngineEvent): SparkEvent[] {
    const time = Math.round(this.epoch + event.time);
    switch (event.type) {
      case 'applicationStarted':
        return [
          { Event: 'SparkListenerLogStart', 'Spark Version': SPARK_VERSION },
          {
            Event: 'SparkListenerApplicationStart',
            'App Name': event.name,
            'App ID': this.applicationId,
            Timestamp: time,
            User: '',
          },
        ];
      case 'applicationEnded':
        return [{ Event: 'SparkListenerApplicationEnd', Timestamp: time }];
      case 'jobStarted': {
        for (const stage of event.stages) this.stages.set(stage.id, { ...stage, name: event.action });
        const ids = event.stages.map(({ id }) => id);
        const stages = { 'Stage Infos': ids.map((id) => this.stageInfo(id, 0)), 'Stage IDs': ids };
        return [{ Event: 'SparkListenerJobStart', 'Job ID': event.job, 'Submission Time': time, ...stages }];
      }
      case 'jobEnded': {
        const result = { Result: event.error ? 'JobFailed' : 'JobSucceeded' };
        return [{ Event: 'SparkListenerJobEnd', 'Job ID': event.job, 'Completion Time': time, 'Job Result': result }];
      }
      case 'taskStarted':
        this.tasks.set(event.task, event);
        return [];
      case 'taskEnded':
        return this.taskEnd(event, time);
      default:
        return [];
    }
  }

  private stageInfo(id: number, attempt: number): Record<string, unknown> {
    const stage = this.stages.get(id);
    const identity = { 'Stage ID': id, 'Stage Attempt ID': attempt, 'Stage Name': stage?.name };
    return { ...identity, 'Number of Tasks': stage?.tasks, 'RDD Info': [], 'Parent IDs': stage?.parents };
  }

  private taskEnd({ task, outcome }: EventOf<'taskEnded'>, time: number): SparkEvent[] {
    const start = this.tasks.get(task);
    this.tasks.delete(task);
    if (!start) return [];
    const info = {
      'Task ID': task,
      Index: start.partition,
      Attempt: start.attempt,
      'Launch Time': Math.round(this.epoch + start.time),
      'Executor ID': String(start.executor),
      'Finish Time': time,
      Failed: outcome !== 'success',
    };
    const reason = { Reason: outcome === 'success' ? 'Success' : 'UnknownReason' };
    const stage = { 'Stage ID': start.stage, 'Stage Attempt ID': start.stageAttempt };
    return [{ Event: 'SparkListenerTaskEnd', ...stage, 'Task End Reason': reason, 'Task Info': info }];
  }
}

// What the cluster runs.
import type { Message } from '../../engine/events/message.ts';
import type { EventOf, ProgramError, ShuffleWrite, StageInfo } from '../../engine/events/schema.ts';
import { happened, LATEST, type Moment, type Stamped } from './moment.ts';
import type { BlockEvent, Place, Visit } from './program.ts';

export interface TracedJob extends Stamped {
  id: number;
  action: string;
  isSampling: boolean;
  site: Place | null;
  rdd: number;
  stages: TracedStage[];
  tasks: TracedTask[];
  end: (Stamped & { error: ProgramError | null }) | null;
}

export interface TracedStage extends Omit<StageInfo, 'tasks'> {
  job: TracedJob;
  taskCount: number;
  tasks: TracedTask[];
  attempts: (Stamped & { partitions: number; closureBytes: number })[];
}

export interface TracedTask extends Stamped {
  id: number;
  stage: TracedStage;
  stageAttempt: number;
  partition: number;
  attempt: number;
  executor: number;
  placement: EventOf<'taskStarted'>['placement'];
  time: number;
  visits: Visit[];
  blocks: BlockEvent[];
  end: TaskEnd | null;
}

export interface TaskEnd extends Stamped, Omit<EventOf<'taskEnded'>, 'type' | 'task' | 'partitions'> {
  /** To the shuffle, in all, and before any packing into lists. */
  recordsWritten: number;
}

export interface TracedMapOutput extends Stamped {
  task: TracedTask;
  /** Null where the output was dropped or found missing. */
  write: ShuffleWrite | null;
}

export interface Shuffle {
  id: number;
  /** The RDD that is written, and the one that reads it: -1 while an adaptive query has yet to define that. */
  writer: number;
  reader: number;
  /** By map partition, oldest first. */
  outputs: Map<number, TracedMapOutput[]>;
}

export interface TracedExecutor extends Stamped {
  id: number;
  memory: number;
  removed: (Stamped & { reason: Message; keepsOutputs?: boolean }) | null;
}

export function succeeded(task: TracedTask, now: Moment = LATEST): boolean {
  return happened(task.end, now) && task.end.outcome === 'success';
}

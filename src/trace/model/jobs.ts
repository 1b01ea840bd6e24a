// What the cluster runs.
import type { Message } from '../../engine/events/message.ts';
import type { EventOf, ProgramError, ShuffleWrite, StageInfo } from '../../engine/events/schema.ts';
import { happened, LATEST, type Moment, type Stamped } from './moment.ts';
import type { BlockEvent, Place, Visit } from './program.ts';

export interface Job extends Stamped {
  id: number;
  action: string;
  isSampling: boolean;
  site: Place | null;
  rdd: number;
  stages: Stage[];
  tasks: Task[];
  end: (Stamped & { error: ProgramError | null }) | null;
}

export interface Stage extends Omit<StageInfo, 'tasks'> {
  job: Job;
  taskCount: number;
  tasks: Task[];
  attempts: (Stamped & { partitions: number; closureBytes: number })[];
}

export interface Task extends Stamped {
  id: number;
  stage: Stage;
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

export interface MapOutput extends Stamped {
  task: Task;
  /** Null where the output was dropped or found missing. */
  write: ShuffleWrite | null;
}

export interface Shuffle {
  id: number;
  /** The RDD that is written, and the one that reads it: -1 while an adaptive query has yet to define that. */
  writer: number;
  reader: number;
  /** By map partition, oldest first. */
  outputs: Map<number, MapOutput[]>;
}

export interface Executor extends Stamped {
  id: number;
  memory: number;
  removed: (Stamped & { reason: Message; keepsOutputs?: boolean }) | null;
}

export function succeeded(task: Task, now: Moment = LATEST): boolean {
  return happened(task.end, now) && task.end.outcome === 'success';
}

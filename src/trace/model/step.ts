import type { Message } from '../../engine/events/message.ts';
import type { Fault, Site } from '../../engine/events/schema.ts';
import type { Application } from './application.ts';
import type { Executor, Job, Stage, Task } from './jobs.ts';
import type { Query } from './libraries.ts';
import type { Stamped } from './moment.ts';
import type { Broadcast, Rdd } from './program.ts';

export type StepSubject =
  | { kind: 'defined' | 'persisted' | 'unpersisted' | 'checkpointed'; rdd: Rdd; site: Site | null }
  | { kind: 'jobStarted' | 'jobEnded'; job: Job }
  | { kind: 'stageSkipped' | 'stageStarted' | 'stageEnded'; job: Job; stage: Stage }
  | { kind: 'task'; job: Job; task: Task }
  | { kind: 'fault'; fault: Fault }
  | { kind: 'executorLost'; executor: Executor }
  | { kind: 'outputsLost'; shuffle: number; partitions: number[] }
  | { kind: 'replanned'; query: Query; cause: Message; site: Site | null }
  | { kind: 'broadcast'; broadcast: Broadcast };

/** A moment worth stopping at in a replay. `tasksDone` counts the application's successful tasks up to it. */
export type Step = StepSubject & Stamped & { application: Application; tasksDone: number };

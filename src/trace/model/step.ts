import type { Message } from '../../engine/events/message.ts';
import type { Fault, Site } from '../../engine/events/schema.ts';
import type { TracedApplication } from './application.ts';
import type { TracedExecutor, TracedJob, TracedStage, TracedTask } from './jobs.ts';
import type { TracedQuery } from './libraries.ts';
import type { Stamped } from './moment.ts';
import type { TracedBroadcast, Rdd } from './program.ts';

export type StepSubject =
  | { kind: 'defined' | 'persisted' | 'unpersisted' | 'checkpointed'; rdd: Rdd; site: Site | null }
  | { kind: 'jobStarted' | 'jobEnded'; job: TracedJob }
  | { kind: 'stageSkipped' | 'stageStarted' | 'stageEnded'; job: TracedJob; stage: TracedStage }
  | { kind: 'task'; job: TracedJob; task: TracedTask }
  | { kind: 'fault'; fault: Fault }
  | { kind: 'executorLost'; executor: TracedExecutor }
  | { kind: 'outputsLost'; shuffle: number; partitions: number[] }
  | { kind: 'replanned'; query: TracedQuery; cause: Message; site: Site | null }
  | { kind: 'broadcast'; broadcast: TracedBroadcast };

/** A moment worth stopping at in a replay. `tasksDone` counts the application's successful tasks up to it. */
export type Step = StepSubject & Stamped & { application: TracedApplication; tasksDone: number };

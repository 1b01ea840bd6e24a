// Ties scripted faults to the program's code, and finds what they mean in a later run of it.
import type { ScriptedFault } from '../../engine/driver/faults.ts';
import { Landmarks, targetOf } from '../../engine/events/landmarks.ts';
import { PROGRAM_ID } from '../../engine/events/sources.ts';
import type { TracedApplication } from '../model/application.ts';
import type { TracedJob } from '../model/jobs.ts';
import type { Trace } from '../trace.ts';
import { tasksDoneBy } from './fault-timing.ts';

function landmarksOf({ sources }: Trace, { rdds, jobs }: TracedApplication): Landmarks {
  const landmarks = new Landmarks(sources.get(PROGRAM_ID)?.text ?? '');
  for (const rdd of rdds.values()) landmarks.addRdd(rdd);
  for (const job of jobs.values()) landmarks.addJob(job.id, job);
  return landmarks;
}

function jobAt(application: TracedApplication, { when }: ScriptedFault): TracedJob | undefined {
  if ('beforeJob' in when) return application.jobs.get(when.beforeJob);
  const jobs = [...application.jobs.values()];
  return jobs.findLast((job) => tasksDoneBy(application, job.at) < when.afterTasks) ?? jobs.at(0);
}

/** Gives a fault the landmarks of what its numbers mean in this run. Repeats can be counted only in a whole trace. */
export function anchored(trace: Trace, { when, fault }: ScriptedFault): ScriptedFault {
  const application = trace.applications.at(-1);
  if (!application || trace.retention.dropped) return { when, fault };
  const landmarks = landmarksOf(trace, application);
  const [job, target] = [jobAt(application, { when, fault }), targetOf(fault)];
  const anchor = {
    job: job && landmarks.of('job', job.id),
    tasks: job && 'afterTasks' in when ? when.afterTasks - tasksDoneBy(application, job.at) : 0,
    target: target ? landmarks.of(...target) : undefined,
  };
  return { when, fault, anchor };
}

/** The fault with the numbers that it has in this run, or null if its job or its target is gone. */
export function renumbered(trace: Trace, scripted: ScriptedFault): ScriptedFault | null {
  const [application, { when, anchor }] = [trace.applications.at(-1), scripted];
  if (!application || !anchor || trace.end?.error !== null || trace.retention.dropped) return scripted;
  const landmarks = landmarksOf(trace, application);
  const fault = landmarks.aim(scripted.fault, anchor.target);
  if (anchor.job === undefined) return fault && { ...scripted, fault };
  const job = application.jobs.get(landmarks.idOf(anchor.job) ?? -1);
  if (!fault || !job) return null;
  const afterTasks = tasksDoneBy(application, job.at) + anchor.tasks;
  return { when: 'beforeJob' in when ? { beforeJob: job.id } : { afterTasks }, fault, anchor };
}

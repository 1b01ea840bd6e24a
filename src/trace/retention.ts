import type { TracedApplication } from './model/application.ts';
import type { TracedJob, TracedTask } from './model/jobs.ts';
import type { Stamped } from './model/moment.ts';
import type { Step } from './model/step.ts';
import { sumOf } from './tallies.ts';

export const TRACE_LIMITS = {
  /** Sampled records. Past this, the oldest jobs keep only their counts. */
  records: 500_000,
  /** Tasks, stages and the partitions that they saw. Past this or `jobs`, the oldest jobs are dropped. */
  facts: 400_000,
  jobs: 1_000,
  /** For each application, as are `executors` and `variables`. */
  rdds: 30_000,
  executors: 64,
  /** Broadcasts, accumulators, faults and shipped functions, each. */
  variables: 1_000,
  /** Entries in the history of one block, map output or variable. */
  history: 2_000,
  steps: 100_000,
  applications: 20,
};
export type TraceLimits = typeof TRACE_LIMITS;

interface KeptJob {
  application: TracedApplication;
  job: TracedJob;
  records: number;
  facts: number;
}

/** Bounds a trace: old jobs are compacted to their counts, then dropped. A job too big by itself keeps its start. */
export class Retention {
  readonly limits: TraceLimits;
  /** Whether any job, task or RDD is missing from the trace. */
  dropped = false;
  private readonly kept = new Map<TracedJob, KeptJob>();
  private records = 0;
  private facts = 0;
  private stepsAreStale = false;

  constructor(limits: TraceLimits) {
    this.limits = limits;
  }

  addJob(application: TracedApplication, job: TracedJob): void {
    this.kept.set(job, { application, job, records: 0, facts: 0 });
    for (const oldest of this.kept.values()) {
      if (this.kept.size <= this.limits.jobs) break;
      this.drop(oldest);
    }
  }

  /** Makes room for a job's facts, and says whether there is any. */
  admitFacts(job: TracedJob, facts: number): boolean {
    const own = this.kept.get(job);
    if (!own || own.facts + facts > this.limits.facts) {
      this.dropped = true;
      return false;
    }
    for (const oldest of this.kept.values()) {
      if (this.facts + facts <= this.limits.facts) break;
      if (oldest !== own) this.drop(oldest);
    }
    own.facts += facts;
    this.facts += facts;
    return true;
  }

  /** Makes room for a job's sampled records, and says whether there is any. */
  admitRecords(job: TracedJob, records: number): boolean {
    const own = this.kept.get(job);
    if (!own || own.records + records > this.limits.records) return false;
    for (const oldest of this.kept.values()) {
      if (this.records + records <= this.limits.records) break;
      if (oldest !== own && oldest.records > 0) this.compact(oldest);
    }
    own.records += records;
    this.records += records;
    return true;
  }

  /** Adds to a map, whose oldest tenth makes way when it is full: dropping one at a time makes a Map slow. */
  keep<Entry>(entries: Map<number, Entry>, id: number, entry: Entry, limit: number): void {
    if (entries.size >= limit) {
      for (const oldest of [...entries.keys()].slice(0, Math.ceil(limit / 10))) entries.delete(oldest);
      this.dropped = this.stepsAreStale = true;
    }
    entries.set(id, entry);
  }

  /** Adds to a history, whose older half makes way when it is full. */
  extend<Entry extends Stamped>(history: Entry[], entry: Entry): Entry[] {
    if (history.length >= this.limits.history) history.splice(0, history.length >> 1);
    history.push(entry);
    return history;
  }

  forgetApplication(application: TracedApplication): void {
    for (const kept of this.kept.values()) if (kept.application === application) this.drop(kept);
    this.dropped = this.stepsAreStale = true;
  }

  keptSteps(steps: Step[], applications: readonly TracedApplication[]): Step[] {
    if (!this.stepsAreStale && steps.length <= this.limits.steps) return steps;
    this.stepsAreStale = false;
    return steps.slice(-Math.ceil(this.limits.steps * 0.9)).filter((step) => {
      if ('job' in step) return this.kept.has(step.job);
      return applications.includes(step.application) && (!('rdd' in step) || step.application.rdds.has(step.rdd.id));
    });
  }

  private compact(kept: KeptJob): void {
    for (const task of kept.job.tasks) forgetSamples(task);
    this.records -= kept.records;
    kept.records = 0;
  }

  private drop(kept: KeptJob): void {
    const { application, job } = kept;
    this.compact(kept);
    for (const stage of job.stages) application.stages.delete(stage.id);
    for (const task of job.tasks) {
      application.tasks.delete(task.id);
      for (const { rdd, partition } of task.visits) {
        const visits = application.rdds.get(rdd)?.visits;
        const others = visits?.get(partition)?.filter((visit) => visit.task.stage.job !== job) ?? [];
        if (others.length > 0) visits?.set(partition, others);
        else visits?.delete(partition);
      }
      task.visits = [];
    }
    // A map output or an accumulator can still point at one of its tasks, which must not hold on to the rest.
    for (const stage of job.stages) stage.tasks = [];
    job.tasks = [];
    job.stages = [];
    application.jobs.delete(job.id);
    this.facts -= kept.facts;
    this.kept.delete(job);
    this.dropped = this.stepsAreStale = true;
  }
}

export function sampleSize(task: TracedTask): number {
  return sumOf(task.visits, (visit) => visit.records.length + (visit.lineage.length >> 4));
}

export function forgetSamples(task: TracedTask): void {
  for (const visit of task.visits) {
    visit.records = [];
    visit.lineage = [];
    visit.picks = undefined;
  }
  if (task.end?.shuffleWrite) task.end.shuffleWrite.routes = { partitions: [], keys: [], hashes: [] };
}

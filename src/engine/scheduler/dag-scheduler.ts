import type { EventOf, ProgramError, StageInfo } from '../events/schema.ts';
import type { RddNode, ShuffleDependency } from '../lineage/rdd-node.ts';
import { parentsFirst } from '../lineage/walk.ts';
import type { Locations } from './locations.ts';
import type { JobGoal, JobLabel, SchedulerCommand } from './messages.ts';
import { Pipeline, pipelinedRdds, shufflesReadBy } from './pipeline.ts';
import { Stage } from './stage.ts';

/** A job's start event lists no more skipped stages than this, or a long loop's log would grow quadratically. */
const SKIPPED_STAGES_LISTED = 200;

/** Cuts jobs into stages at shuffles, and starts each stage whose output is missing once its inputs exist. */
export class DagScheduler {
  /** Stages with an attempt under way, oldest first. */
  readonly active = new Set<Stage>();
  /** Each unfinished job's stages, the final one last. */
  private readonly jobs = new Map<number, Stage[]>();
  /** Jobs that run at the same time share a shuffle's stage. A later job gets a new one, as in Spark. */
  private readonly mapStages = new Map<ShuffleDependency, Stage>();
  private nextStageId = 0;
  private readonly locations: Locations;
  private readonly issue: (command: SchedulerCommand) => void;

  constructor(locations: Locations, issue: (command: SchedulerCommand) => void) {
    this.locations = locations;
    this.issue = issue;
  }

  startJob(job: number, goal: JobGoal, label: JobLabel): void {
    const rdd = 'rdd' in goal ? goal.rdd : goal.writes.parent;
    this.locations.noteJobStart();
    const isEmpty = 'rdd' in goal && goal.partitions.length === 0;
    const stages = isEmpty ? [] : this.cutIntoStages(rdd, goal);
    for (const stage of stages) stage.jobs.add(job);
    this.jobs.set(job, stages);
    this.issue({
      type: 'emit',
      event: { type: 'jobStarted', job, ...label, rdd: rdd.id, stages: this.describe(stages) },
    });
    if (isEmpty) this.endJob(job, null);
    else this.submit(stages[stages.length - 1]);
  }

  endJob(job: number, error: ProgramError | null): void {
    const stages = this.jobs.get(job);
    if (!stages) return;
    this.jobs.delete(job);
    for (const stage of stages) {
      stage.jobs.delete(job);
      if (stage.jobs.size > 0) continue;
      this.endAttempt(stage, 'failed');
      for (const task of [...stage.running.values()].flat()) this.issue({ type: 'abandonTask', task });
      stage.running.clear();
      if (stage.writes) this.mapStages.delete(stage.writes);
    }
    this.issue({ type: 'endJob', job, error });
  }

  failStage(stage: Stage, error: ProgramError): void {
    for (const job of stage.jobs) this.endJob(job, error);
  }

  /** Ends an attempt that has nothing left to run, or whose input is gone, and starts whatever should follow. */
  settle(stage: Stage): void {
    this.endAttempt(stage, stage.missingPartitions(this.locations).length === 0 ? 'done' : 'inputLost');
    this.submit(stage);
  }

  private cutIntoStages(rdd: RddNode, goal: JobGoal): Stage[] {
    const shuffles = parentsFirst<ShuffleDependency | null>(null, (dependency) =>
      shufflesReadBy(pipelinedRdds(dependency?.parent ?? rdd)),
    );
    return shuffles.map((dependency) => {
      if (dependency) return this.mapStage(dependency);
      return 'writes' in goal ? this.mapStage(goal.writes) : new Stage(this.nextStageId++, rdd, null, goal.partitions);
    });
  }

  private mapStage(dependency: ShuffleDependency): Stage {
    const stage = this.mapStages.get(dependency) ?? new Stage(this.nextStageId++, dependency.parent, dependency);
    this.mapStages.set(dependency, stage);
    return stage;
  }

  /** Parent stages whose output is needed and absent. Nothing behind a fully cached RDD is needed. */
  private missingParents(stage: Stage): Stage[] {
    const isCached = (node: RddNode): boolean => this.locations.isFullyCached(node);
    const computed = pipelinedRdds(stage.rdd, isCached).filter((node) => !isCached(node));
    return shufflesReadBy(computed)
      .filter((dependency) => !this.locations.isWritten(dependency))
      .map((dependency) => this.mapStage(dependency));
  }

  private submit(first: Stage): void {
    const queue = [first];
    for (const stage of queue) {
      if (stage.jobs.size === 0 || stage.attempt || stage.waitingFor.size > 0) continue;
      if (stage.missingPartitions(this.locations).length === 0) {
        queue.push(...this.finish(stage));
        continue;
      }
      const parents = this.missingParents(stage);
      for (const parent of parents) {
        stage.waitingFor.add(parent);
        parent.waiters.add(stage);
        queue.push(parent);
      }
      if (parents.length > 0) continue;
      stage.attempt = { number: stage.attempts++, pipeline: new Pipeline(stage.rdd), prepared: false };
      this.active.add(stage);
      this.issue({ type: 'prepareStage', stage, attempt: stage.attempt });
    }
  }

  /** Returns the stages that were waiting for it. */
  private finish(stage: Stage): Stage[] {
    const waiters = [...stage.waiters];
    stage.waiters.clear();
    for (const waiter of waiters) waiter.waitingFor.delete(stage);
    for (const job of stage.jobs) if (this.jobs.get(job)?.at(-1) === stage) this.endJob(job, null);
    return waiters;
  }

  private endAttempt(stage: Stage, outcome: EventOf<'stageEnded'>['outcome']): void {
    if (stage.attempt?.prepared) {
      this.issue({
        type: 'emit',
        event: { type: 'stageEnded', stage: stage.id, attempt: stage.attempt.number, outcome },
      });
    }
    stage.attempt = null;
    stage.queue.clear();
    this.active.delete(stage);
  }

  private describe(stages: Stage[]): StageInfo[] {
    const final = stages.at(-1);
    if (!final) return [];
    const needed = new Set(parentsFirst(final, (stage) => this.missingParents(stage)));
    const skipped = new Set(stages.filter((stage) => !needed.has(stage)).slice(-SKIPPED_STAGES_LISTED));
    const isListed = (stage: Stage): boolean => needed.has(stage) || skipped.has(stage);
    return stages.filter(isListed).map((stage) => {
      const rdds = pipelinedRdds(stage.rdd);
      const parents = new Set(shufflesReadBy(rdds).map((dependency) => this.mapStage(dependency)));
      const exists = stage.writes && this.locations.isWritten(stage.writes);
      return {
        id: stage.id,
        rdds: rdds.map(({ id }) => id),
        parents: [...parents].filter(isListed).map(({ id }) => id),
        shuffle: stage.writes?.shuffle ?? null,
        tasks: stage.partitions.length,
        skipped: exists ? 'shuffleExists' : needed.has(stage) ? null : 'notNeeded',
      };
    });
  }
}

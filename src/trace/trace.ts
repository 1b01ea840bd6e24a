import type { EngineEvent, EventOf, ShippedFunction, Site, Source } from '../engine/events/schema.ts';
import { PROGRAM_ID } from '../engine/events/sources.ts';
import { foldCluster } from './fold-cluster.ts';
import { foldIterations } from './fold-iterations.ts';
import { foldJobs } from './fold-jobs.ts';
import { foldProgram } from './fold-program.ts';
import { foldQueries } from './fold-queries.ts';
import { foldStream } from './fold-stream.ts';
import type { TracedApplication } from './model/application.ts';
import type { Moment } from './model/moment.ts';
import type { Place } from './model/program.ts';
import type { Step, StepSubject } from './model/step.ts';
import { Retention, TRACE_LIMITS, type TraceLimits } from './retention.ts';
import { addSummaries, emptySummary, type RunSummary } from './summary.ts';

/** What a fold may touch while it takes in one event. */
export interface FoldContext {
  application: TracedApplication;
  at: Moment;
  retention: Retention;
  addStep(subject: StepSubject): void;
  placeOf(site: Site | null): Place | null;
}

/** The index of one run's event log. It grows as events arrive, and ignores those that refer to nothing. */
export class Trace {
  readonly applications: TracedApplication[] = [];
  steps: Step[] = [];
  readonly sources = new Map<number, Source>();
  /** The program's functions that ran on executors, by range. */
  readonly shipped = new Map<string, ShippedFunction>();
  /** How the program ended, once it has. */
  end: EventOf<'sourceEnded'> | null = null;
  /** The number of events so far. */
  length = 0;
  /** The time of the last event. */
  time = 0;
  readonly retention: Retention;
  /** The totals of applications that are no longer kept. */
  forgotten = emptySummary();

  constructor(limits: TraceLimits = TRACE_LIMITS) {
    this.retention = new Retention(limits);
  }

  append(events: readonly EngineEvent[]): this {
    for (const event of events) {
      this.take(event, this.length++);
      this.time = Math.max(this.time, event.time);
    }
    this.steps = this.retention.keptSteps(this.steps, this.applications);
    return this;
  }

  private take(event: EngineEvent, at: Moment): void {
    if (event.type === 'applicationStarted') return this.startApplication(event.name, at);
    if (event.type === 'sourceDeclared')
      return this.retention.keep(this.sources, event.source.id, event.source, this.retention.limits.variables);
    if (event.type === 'sourceEnded' && event.source === PROGRAM_ID) this.end = event;
    if (event.type === 'codeShipped') {
      for (const shipped of event.functions) {
        const fits = this.shipped.size < this.retention.limits.variables;
        if (shipped.source === PROGRAM_ID && fits) this.shipped.set(shipped.range.join(), shipped);
      }
    }
    const application = this.applications.at(-1);
    if (!application) return;
    const context: FoldContext = {
      application,
      at,
      retention: this.retention,
      addStep: (subject) => this.steps.push({ ...subject, at, application, tasksDone: application.totals.tasks }),
      placeOf: (site) => site && { ...site, within: this.sources.get(site.source) },
    };
    foldProgram(context, event);
    foldJobs(context, event);
    foldCluster(context, event);
    foldIterations(context, event);
    foldQueries(context, event);
    foldStream(context, event);
  }

  private startApplication(name: string, at: Moment): void {
    if (this.applications.length >= this.retention.limits.applications) {
      const [oldest] = this.applications.splice(0, 1);
      this.forgotten = addSummaries([this.forgotten, oldest.totals]);
      this.retention.forgetApplication(oldest);
    }
    this.applications.push({
      at,
      name,
      rdds: new Map(),
      jobs: new Map(),
      stages: new Map(),
      tasks: new Map(),
      shuffles: new Map(),
      executors: new Map(),
      broadcasts: new Map(),
      accumulators: new Map(),
      namedInCells: new Map(),
      iterations: new Map(),
      queries: new Map(),
      stream: null,
      faults: [],
      totals: emptySummary(),
      ended: false,
    });
  }
}

export function traceOf(events: readonly EngineEvent[]): Trace {
  return new Trace().append(events);
}

export function summarizeRun(trace: Trace): RunSummary {
  return addSummaries([trace.forgotten, ...trace.applications.map((application) => application.totals)]);
}

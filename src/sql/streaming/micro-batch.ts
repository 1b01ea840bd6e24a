import type { Site } from '../../engine/events/schema.ts';
import { analyze } from '../analyzer/analyze.ts';
import type { SessionState } from '../api/session-state.ts';
import { isClock } from '../codegen/evaluate.ts';
import { alias, literal, type Expr } from '../expressions/expression.ts';
import { call, type Syntax } from '../expressions/syntax.ts';
import { replaceIn } from '../expressions/traverse.ts';
import { namedOf, outputOf, project, type Plan } from '../plan/plan.ts';
import { analyzed, query } from '../plan/query.ts';
import { mapExprs, transformUp } from '../plan/traverse.ts';
import { Execution } from '../planner/execution.ts';
import { Observer } from '../planner/observer.ts';
import { INT } from '../types/data-type.ts';
import { MICROS } from '../values/calendar.ts';
import { StreamScan } from './marks.ts';
import type { StateStore, Turn } from './state/store.ts';

export interface EventTimeStats {
  count: number;
  min: number;
  avg: number;
  max: number;
}

export interface BatchInput extends Turn {
  /** The new rows of each source. */
  rows: Map<StreamScan, Plan>;
  /** Whether the user's function has the batch, and so may read only its first rows. */
  isForUser: boolean;
}

const COUNT = call('count', literal(1, INT));

/** Makes one batch's ordinary query from a stream's plan. Each operator with state is run on the way. */
export class MicroBatch {
  private readonly made = new Map<Plan, Plan>();
  private readonly counters: [StreamScan, Observer][] = [];
  private readonly timers = new Map<Plan, Observer>();

  constructor(
    private readonly session: SessionState,
    private readonly site: Site | null,
    private readonly stores: ReadonlyMap<Plan, StateStore>,
    private readonly input: BatchInput,
  ) {}

  async planOf(root: Plan): Promise<Plan> {
    return this.atBatchTime(await this.realize(root));
  }

  /** As in Spark, rows are counted as they are read, so a sink that reads none leaves 0. */
  rowsRead(source: StreamScan): number {
    const observers = this.counters.filter(([own, observer]) => own === source && observer.hasRun);
    return observers.reduce((sum, [, { row }]) => sum + Number(row[0]), 0);
  }

  /** In milliseconds, for a watermark's node that saw any times. */
  eventTimesAt(node: Plan): EventTimeStats | undefined {
    const observer = this.timers.get(node);
    const [count = 0, min, avg, max] = observer?.hasRun ? observer.row.map(Number) : [];
    return count > 0 ? { count, min, avg, max } : undefined;
  }

  close(): void {
    for (const observer of [...this.counters.map(([, own]) => own), ...this.timers.values()]) observer.close();
  }

  private newObserver(name: string): Observer {
    return new Observer(name, { expectsLimit: this.input.isForUser && this.stores.size === 0 });
  }

  private async realize(node: Plan): Promise<Plan> {
    if (this.made.has(node)) return this.made.get(node)!;
    const children: Plan[] = [];
    for (const child of node.children) children.push(await this.realize(child));
    const store = this.stores.get(node);
    const plan = store ? await this.advance(store, children) : this.stateless(node, children);
    this.made.set(node, plan);
    return plan;
  }

  private stateless(node: Plan, children: Plan[]): Plan {
    if (node.kind === 'scan' && node.source instanceof StreamScan) {
      const observer = this.newObserver('input rows');
      const rows = this.observed(this.input.rows.get(node.source)!, observer, [COUNT]);
      this.counters.push([node.source, observer]);
      const columns = node.produces.map(({ id, name }, at) => ({ ...alias(outputOf(rows)[at], name), id }));
      return { ...project(rows, columns), tag: node.tag };
    }
    if (node.kind !== 'project' || !node.watermark) return { ...node, children };
    const [observer, millis] = [this.newObserver('event time'), call('unix_millis', namedOf(node)[node.watermark.at])];
    this.timers.set(node, observer);
    const stats = ['count', 'min', 'avg', 'max'].map((name) => call(name, millis));
    return project(this.observed(children[0], observer, stats), namedOf(node));
  }

  private async advance(store: StateStore, children: Plan[]): Promise<Plan> {
    const inputs = [];
    for (const [at, { columns }] of store.operator.inputs.entries()) {
      const plan = this.atBatchTime(project(children[at], columns));
      inputs.push(await new Execution(this.session, { action: 'start', site: this.site }).rdd(plan));
    }
    return store.advance(inputs, this.input);
  }

  private observed(plan: Plan, observer: Observer, items: Syntax[]): Plan {
    return analyze(query('observe', { observer, items }, analyzed(plan)), this.session.namespace);
  }

  /** The present is the time at which the batch was planned, in a second attempt too. */
  private atBatchTime(root: Plan): Plan {
    const present = (expr: Expr): Expr | undefined =>
      isClock(expr) ? literal(this.input.timestampMs * MICROS.millisecond, expr.type) : undefined;
    return transformUp(root, (plan) => mapExprs(plan, (expr) => replaceIn(expr, present)));
  }
}

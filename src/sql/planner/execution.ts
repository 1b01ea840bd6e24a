// Runs a query: optimizes and plans it, runs its exchanges from the leaves up, and plans again from what they measure.
import type { Application } from '../../engine/driver/application.ts';
import { message } from '../../engine/events/message.ts';
import type { RddNode } from '../../engine/lineage/rdd-node.ts';
import type { JobLabel } from '../../engine/scheduler/messages.ts';
import type { Batch } from '../operators/batch.ts';
import { writeShuffle } from '../operators/shuffle.ts';
import { withoutEmptyParts } from '../optimizer/empty.ts';
import { optimize } from '../optimizer/optimize.ts';
import type { Plan } from '../plan/plan.ts';
import { analyzed, type Query } from '../plan/query.ts';
import type { RuntimeConfig } from '../settings.ts';
import { sendRows } from './broadcasts.ts';
import { collectFrom } from './collect.ts';
import { exchangeKey } from './identity.ts';
import { operatorsOf, type Physical } from './physical.ts';
import { PlanReport } from './plan-report.ts';
import { Planner } from './planner.ts';
import { QueryStages, type Sited } from './query-stages.ts';
import { withBounds } from './range-bounds.ts';
import { ReadPlanner } from './shuffle-reads.ts';
import { StageBuilder } from './stage-builder.ts';
import { withSubqueryResults } from './subquery-results.ts';

/** What running a query needs of a session. */
export interface Engine {
  application: Application;
  conf: RuntimeConfig;
  /** Replaces the parts of a plan that are cached. */
  withCachedData(plan: Plan): Plan;
}

/** How an adaptive query ran. */
export interface Outcome {
  initial: Physical;
  final: Physical;
  stages: QueryStages;
  noteOn(operator: Physical): string | undefined;
  subqueries: Map<Plan, Execution>;
}

export const optimized = (
  plan: Plan,
  { conf, withCachedData }: Engine,
  onChange?: Parameters<typeof optimize>[2],
): Plan => optimize(withCachedData(plan), conf.get('spark.sql.optimizer.excludedRules'), onChange);

/** One query of one action. */
export class Execution {
  /** Set once only the last stage is left to run. */
  outcome: Outcome | undefined;
  private readonly subqueries = new Map<Plan, Execution>();
  private readonly report: PlanReport;
  private readonly stages: QueryStages;
  private readonly builder: StageBuilder;
  private readonly isAdaptive: boolean;

  constructor(
    private readonly engine: Engine,
    private readonly label: JobLabel,
  ) {
    const { application, conf } = engine;
    this.isAdaptive = conf.flag('adaptive.enabled');
    this.report = new PlanReport(application.log, application.newCall());
    this.stages = new QueryStages(application);
    this.builder = new StageBuilder(
      {
        application,
        conf,
        runJob: (node, action, partitions) => application.runJob(node, action, label, partitions),
        rowsOf: (plan) => new Execution(engine, label).rows(plan),
        cacheRdd: async (plan) => {
          const execution = new Execution(engine, label);
          const root = await execution.runExchanges(plan, undefined, false);
          return [await execution.defineLast(root, false), execution.outcome];
        },
      },
      this.stages,
      this.report,
    );
  }

  async rows(plan: Plan, parsed?: Query): Promise<Batch> {
    const [root, { site }] = [await this.runExchanges(plan, parsed, true), this.label];
    const node = await this.defineLast(root);
    const stagehand = this.builder.stagehand(root, site);
    return root.collect?.(stagehand, node) ?? collectFrom(stagehand, node, root.output.length);
  }

  async rdd(plan: Plan, parsed?: Query): Promise<RddNode> {
    return this.defineLast(await this.runExchanges(plan, parsed, false));
  }

  private readonly subqueryRows = (plan: Plan): Promise<Batch> => {
    const execution = new Execution(this.engine, this.label);
    this.subqueries.set(plan, execution);
    return execution.rows(plan);
  };

  /** Gives the plan as it stands when all its exchanges have run. Without adaptation, shuffles are only defined. */
  private async runExchanges(plan: Plan, parsed: Query = analyzed(plan), isForDriver: boolean): Promise<Physical> {
    const { stages, report, label, engine } = this;
    let logical = await withSubqueryResults(optimized(plan, engine, report.ruleApplied), this.subqueryRows);
    const planNow = (): Physical => new Planner(engine.conf, stages.measures).plan(logical, isForDriver);
    const initial = planNow();
    report.planned(label, parsed, plan, initial);
    let root = initial;
    for (let ready; (ready = stages.ready(root, label.site)).length > 0;) {
      for (const [exchange] of ready) stages.open(exchange);
      // Broadcasts go first: they are small, and an empty one can save all the rest.
      const broadcasts = ready.filter(([{ broadcast }]) => broadcast && this.isAdaptive);
      const round = broadcasts.length > 0 ? broadcasts : ready;
      const jobs = [];
      for (const each of round) if (!stages.of(each[0]).isRun) jobs.push(await this.begin(root, each));
      await Promise.all(jobs.map((run) => run()));
      if (!this.isAdaptive) continue;
      for (const [exchange] of round) stages.measure(exchange);
      const rest = withoutEmptyParts(logical, (part) => Boolean(stages.measures.get(part)?.isEmpty));
      if (rest !== logical) {
        logical = rest;
        report.replanned((root = planNow()), message('plans.emptyStage'));
      } else if (round.length === ready.length && operatorsOf(root).some(({ splittable }) => splittable))
        root = this.better(root, planNow());
    }
    if (this.isAdaptive)
      this.outcome = { initial, final: root, stages, noteOn: report.noteOn, subqueries: this.subqueries };
    return root;
  }

  /** A new plan is taken if it broadcasts something new, and leaves no more to shuffle. */
  private better(current: Physical, next: Physical): Physical {
    const [before, after] = [current, next].map((root) => this.stages.pending(root).map(([exchange]) => exchange));
    const planned = new Set(before.map(exchangeKey));
    const added = after.find((own) => own.broadcast && !planned.has(exchangeKey(own)))?.broadcast;
    const shuffles = (exchanges: Physical[]): number => exchanges.filter(({ exchange }) => exchange).length;
    if (!added || shuffles(after) > shuffles(before)) return current;
    const { bytes, threshold } = added;
    this.report.replanned(next, message('plans.joinBroadcast', { bytes: Math.round(bytes), threshold }));
    return next;
  }

  /** Defines the stage under an exchange, and gives the job that runs it. */
  private async begin(root: Physical, [operator, site]: Sited): Promise<() => Promise<unknown>> {
    const [{ application, conf }, { label }] = [this.engine, this];
    const [{ exchange, children }, stage] = [operator, this.stages.of(operator)];
    stage.isRun = true;
    const { output } = children[0];
    const parent = await this.define(root, [children[0], site], !exchange);
    if (!exchange) return async () => (stage.sent = await sendRows(application, parent, output, label));
    const dealing =
      exchange.kind === 'range' ? await withBounds(exchange, parent, output, application, label) : exchange;
    const writer = writeShuffle(dealing, output, conf.semantics.timeZone);
    const shuffle = (stage.shuffle = application.defineShuffle(parent, dealing.partitions, writer));
    return async () => this.isAdaptive && application.writeShuffle(shuffle, label);
  }

  private async defineLast(root: Physical, mayAdapt = true): Promise<RddNode> {
    const [stage, { site }] = [root.collect ? root.children[0] : root, this.label];
    const node = await (mayAdapt ? this.define(root, [stage, site]) : this.builder.define(stage, site, new Map()));
    this.stages.release();
    return node;
  }

  private define(root: Physical, [stage, site]: Sited, isBroadcast = false): Promise<RddNode> {
    const { application, conf } = this.engine;
    const planner = new ReadPlanner(this.stages, conf, application.settings.defaultParallelism);
    const adaptations = this.isAdaptive ? planner.adapt(stage, isBroadcast) : [];
    for (const adaptation of adaptations) this.report.adapted(root, adaptation);
    return this.builder.define(stage, site, new Map(adaptations.flatMap(({ reads }) => [...reads])));
  }
}

// Runs a query: optimizes and plans it, then defines an RDD for each operator and runs the jobs that it needs.
import type { Application } from '../../engine/driver/application.ts';
import { message, verbatim } from '../../engine/events/message.ts';
import { narrow, type RddNode, type ShuffleDependency } from '../../engine/lineage/rdd-node.ts';
import type { JobLabel } from '../../engine/scheduler/messages.ts';
import { predicate } from '../expressions/build.ts';
import { literal, type Expr } from '../expressions/expression.ts';
import { rewriteUp, subqueriesIn } from '../expressions/traverse.ts';
import { onlyValue } from '../functions/aggregates.ts';
import type { Batch } from '../operators/batch.ts';
import { readShuffle, writeShuffle, type Dealing } from '../operators/shuffle.ts';
import { optimize } from '../optimizer/optimize.ts';
import { outputOf, type Plan } from '../plan/plan.ts';
import { analyzed, type Query } from '../plan/query.ts';
import { mapExprs, nodesOf, transformUp } from '../plan/traverse.ts';
import type { RuntimeConfig } from '../settings.ts';
import { arrayOf } from '../types/data-type.ts';
import { coalescedGroups, partitionBytes, withBounds } from './adaptive.ts';
import { collectFrom } from './collect.ts';
import { type Physical, type Stagehand } from './physical.ts';
import { PlanReport } from './plan-report.ts';
import { Planner } from './planner.ts';

/** What running a query needs of a session. */
export interface Engine {
  application: Application;
  conf: RuntimeConfig;
  /** Replaces the parts of a plan that are cached. */
  withCachedData(plan: Plan): Plan;
}

type Site = JobLabel['site'];

export const optimized = (
  plan: Plan,
  { conf, withCachedData }: Engine,
  onChange?: Parameters<typeof optimize>[2],
): Plan => optimize(withCachedData(plan), conf.get('spark.sql.optimizer.excludedRules'), onChange);

/** The shuffles that an operator's stage reads and whose partitions must line up, with the line of each. */
function alignedExchanges(physical: Physical, site: Site): [Physical, Site][] {
  const own = physical.tag?.site ?? site;
  if (physical.exchange) return [[physical, own]];
  return physical.separatesChildren ? [] : physical.children.flatMap((child) => alignedExchanges(child, own));
}

/** One query of one action. */
export class Execution {
  private readonly report: PlanReport;
  private readonly exchanges = new Map<Physical, RddNode>();

  constructor(
    private readonly engine: Engine,
    private readonly label: JobLabel,
  ) {
    this.report = new PlanReport(engine.application.log, engine.application.newCall());
  }

  async rows(plan: Plan, parsed?: Query): Promise<Batch> {
    const root = await this.prepare(plan, parsed, true);
    const stagehand = this.stagehand(root, this.label.site);
    if (root.collect) return root.collect(stagehand, await this.stage(root.children[0], this.label.site));
    return collectFrom(stagehand, await this.stage(root, this.label.site), root.output.length);
  }

  async rdd(plan: Plan, parsed?: Query): Promise<RddNode> {
    return this.stage(await this.prepare(plan, parsed, false), this.label.site);
  }

  private async prepare(plan: Plan, parsed: Query = analyzed(plan), isForDriver: boolean): Promise<Physical> {
    const best = optimized(plan, this.engine, this.report.ruleApplied);
    const [planner, runnable] = [new Planner(this.engine.conf), await this.withSubqueryResults(best)];
    const root = isForDriver ? planner.planForDriver(runnable) : planner.plan(runnable);
    this.report.planned(this.label, parsed, plan, root);
    return root;
  }

  /** Runs the subqueries that the optimizer left, and puts their results in as constants. */
  private async withSubqueryResults(plan: Plan): Promise<Plan> {
    const results = new Map<Plan, unknown[]>();
    for (const { plan: inner } of nodesOf(plan).flatMap(({ exprs }) => exprs.flatMap(subqueriesIn))) {
      if (!results.has(inner))
        results.set(inner, [...(await new Execution(this.engine, this.label).rows(inner)).column(0)]);
    }
    const inline = (expr: Expr): Expr => {
      if (expr.kind !== 'subquery') return expr;
      const [values, { type }] = [results.get(expr.plan) ?? [], outputOf(expr.plan)[0]];
      return expr.form === 'scalar'
        ? literal(onlyValue(values), type)
        : predicate('in_set', expr.args[0], literal(values, arrayOf(type)));
    };
    return results.size === 0 ? plan : transformUp(plan, (node) => mapExprs(node, (expr) => rewriteUp(expr, inline)));
  }

  /** Defines the operators of one stage. Where its shuffles may be coalesced, they are written first, to learn their sizes. */
  private async stage(physical: Physical, site: Site): Promise<RddNode> {
    const { application, conf } = this.engine;
    const exchanges = alignedExchanges(physical, site);
    const isAdaptive =
      conf.flag('adaptive.enabled') &&
      conf.flag('adaptive.coalescePartitions.enabled') &&
      !exchanges.some(([{ exchange }]) => exchange?.isFixed);
    const dependencies: ShuffleDependency[] = [];
    for (const [exchange, own] of exchanges) dependencies.push(await this.shuffle(exchange, own, isAdaptive));
    const coalesces = isAdaptive && dependencies.some(({ partitions }) => partitions > 1);
    if (coalesces)
      await Promise.all(dependencies.map((dependency) => application.writeShuffle(dependency, this.label)));
    const groups = coalesces
      ? this.coalesce(
          exchanges.map(([exchange]) => exchange),
          dependencies,
        )
      : undefined;
    const layout = groups && (() => ({ partitions: groups.length, mappings: [{ kind: 'groups' as const, groups }] }));
    exchanges.forEach(([exchange, own], at) => {
      this.exchanges.set(
        exchange,
        this.stagehand(exchange, own).define(readShuffle(), [], { dependencies: [dependencies[at]], layout }),
      );
    });
    return this.define(physical, site);
  }

  /** Chooses which partitions of written shuffles to read as one. */
  private coalesce(exchanges: Physical[], shuffles: ShuffleDependency[]): number[][] {
    const { application, conf } = this.engine;
    const sizes = partitionBytes(shuffles, application);
    const groups = coalescedGroups(sizes, application, conf);
    if (groups.length < sizes.length) {
      const measured = { bytes: sizes.reduce((sum, size) => sum + size), before: sizes.length, after: groups.length };
      const read = { name: 'AQEShuffleRead', detail: 'coalesced' };
      this.report.insertedAbove(exchanges, read, message('plans.partitionsMerged', measured));
    }
    return groups;
  }

  private async shuffle(exchange: Physical, site: Site, isAdaptive: boolean): Promise<ShuffleDependency> {
    const [child] = exchange.children;
    const parent = await this.stage(child, site);
    let dealing = exchange.exchange as Dealing;
    if (dealing.kind === 'range') {
      // What one task produced, one task can sort, so there is nothing to sample.
      const isSmall = isAdaptive && parent.numPartitions <= 1;
      dealing = isSmall
        ? { ...dealing, partitions: 1 }
        : await withBounds(dealing, parent, child.output, this.engine.application, this.label);
    }
    const { application, conf } = this.engine;
    return application.defineShuffle(
      parent,
      dealing.partitions,
      writeShuffle(dealing, child.output, conf.semantics.timeZone),
    );
  }

  private async define(physical: Physical, outerSite: Site): Promise<RddNode> {
    const { site = outerSite, variable } = physical.tag ?? {};
    const parents: RddNode[] = [];
    for (const child of physical.exchange ? [] : physical.children)
      parents.push(await (physical.separatesChildren ? this.stage(child, site) : this.define(child, site)));
    const node =
      this.exchanges.get(physical) ?? ((await physical.define?.(this.stagehand(physical, site), parents)) as RddNode);
    if (variable)
      this.engine.application.log.emit({ type: 'named', target: 'rdd', id: node.id, name: variable, by: 'variable' });
    return node;
  }

  private stagehand(physical: Physical, site: Site): Stagehand {
    const { name, detail, output, shownAs, traits } = physical;
    const shown = detail.replace(/#\d+/g, '').trim().slice(0, 200);
    const { application, conf } = this.engine;
    return {
      application,
      conf,
      define: (operator, parents, more, label) => {
        const computation = operator({
          types: shownAs ?? output.map(({ type }) => type),
          timeZone: conf.semantics.timeZone,
        });
        const own = {
          operation: name,
          query: this.report.query,
          operator: this.report.idOf(physical),
          detail: shown ? verbatim(shown) : undefined,
          traits,
          columns: output.map((column) => column.name),
        };
        return application.defineRdd(
          { ...own, site, call: application.newCall(), role: 'result', ...label },
          { dependencies: parents.map(narrow), computation, ...more },
        );
      },
      runJob: (node, action, partitions) => application.runJob(node, action, this.label, partitions),
      rowsOf: (plan) => new Execution(this.engine, this.label).rows(plan),
      rddOf: (plan) => new Execution(this.engine, this.label).rdd(plan),
    };
  }
}

import type { Application } from '../../engine/driver/application.ts';
import type { Site } from '../../engine/events/schema.ts';
import type { RddNode } from '../../engine/lineage/rdd-node.ts';
import type { StorageFlags } from '../../engine/storage/storage-level.ts';
import { listText } from '../expressions/expression-text.ts';
import type { Attribute } from '../expressions/expression.ts';
import { operator } from '../operators/operator.ts';
import { outputOf, scan, type Plan } from '../plan/plan.ts';
import type { Source } from '../plan/source.ts';
import { deepNodesOf, mapSubqueries, planKey, sourcesOf, transformDown } from '../plan/traverse.ts';
import type { Outcome } from './execution.ts';
import type { Stagehand } from './physical.ts';
import { estimateSize } from './sizes.ts';

const readColumns = operator('readColumns', function* (scope, ordinals: number[]) {
  for (const batch of scope.input()) yield batch.withSlots(ordinals.map((ordinal) => batch.slots[ordinal]));
});

/** Reads some columns of an RDD of batches. */
export function batchRddSource(name: string, bytes: number, rdd: (stagehand: Stagehand) => Promise<RddNode>): Source {
  return {
    name,
    detail: '',
    bytes,
    define: async (stagehand, { ordinals }) => stagehand.define(readColumns(ordinals), [await rdd(stagehand)]),
  };
}

interface Entry {
  plan: Plan;
  level: StorageFlags;
  source: Source;
  /** Defined by the first query that needs it. */
  node?: RddNode;
  outcome?: Outcome;
}

const unaliased = (plan: Plan): Plan => (plan.kind === 'alias' ? unaliased(plan.children[0]) : plan);

/** The cached DataFrames. A query reads one wherever a part of its plan is the same, however that was written. */
export class CacheManager {
  private readonly entries = new Map<string, Entry>();

  constructor(private readonly application: Application) {}

  levelOf(plan: Plan): StorageFlags | null {
    return this.entries.get(planKey(plan))?.level ?? null;
  }

  add(given: Plan, level: StorageFlags, site: Site | null): void {
    for (const source of sourcesOf(given)) source.refuseBatch?.();
    if (this.levelOf(given)) return;
    // A copy, by which `substitute` tells the query that fills the cache from those that read it.
    const plan = { ...unaliased(given) };
    const build = async ({ cacheRdd }: Stagehand): Promise<RddNode> => {
      const [node, outcome] = entry.node ? [entry.node] : await cacheRdd(plan);
      if (!entry.node) entry.outcome = outcome;
      this.application.persist((entry.node ??= node), level, site);
      return entry.node;
    };
    const pushDown: Source['pushDown'] = ({ columns, filters }) => {
      const detail = [columns, filters]
        .filter((list) => list.length > 0)
        .map(listText)
        .join(', ');
      return { operator: { detail, cached: entry }, remaining: filters };
    };
    const source = batchRddSource('InMemoryTableScan', estimateSize(plan), build);
    const relation = (columns: Attribute[]): string => `InMemoryRelation ${listText(columns)}`;
    const entry: Entry = { plan, level, source: { ...source, pushDown, relation, givesAnyOrder: true } };
    this.entries.set(planKey(plan), entry);
  }

  remove(plan: Plan, site: Site | null): void {
    const key = planKey(plan);
    const node = this.entries.get(key)?.node;
    if (node) this.application.unpersist(node, site);
    this.entries.delete(key);
  }

  /** Drops a plan's entry, and those of the plans that contain it. */
  removeDependents(target: Plan): void {
    const [{ kind }, key] = [unaliased(target), planKey(target)];
    this.clear((plan) => deepNodesOf(plan).some((node) => node.kind === kind && planKey(node) === key));
  }

  /** Empties the entries for which the test holds. The next query that reads one fills it again. */
  recache(test: (plan: Plan) => boolean): void {
    for (const entry of this.entries.values()) {
      if (!test(entry.plan) || !entry.node) continue;
      this.application.unpersist(entry.node, null);
      entry.node = entry.outcome = undefined;
    }
  }

  /** Drops the entries for which the test holds, or all. */
  clear(test: (plan: Plan) => boolean = () => true): void {
    for (const { plan } of this.entries.values()) if (test(plan)) this.remove(plan, null);
  }

  readonly substitute = (root: Plan): Plan => {
    if (this.entries.size === 0) return root;
    const plans = [...this.entries.values()].map(({ plan }) => plan);
    const mayBeCached = (node: Plan): boolean =>
      !plans.includes(node) && plans.some((plan) => plan.kind === node.kind && plan.exprs.length === node.exprs.length);
    return transformDown(root, (node) => {
      const entry = mayBeCached(node) ? this.entries.get(planKey(node)) : undefined;
      return entry ? scan(entry.source, outputOf(node)) : mapSubqueries(node, this.substitute);
    });
  };
}

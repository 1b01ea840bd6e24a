// Grows trees level by level. One job serves the open nodes of all the trees, as far as their histograms fit.
import { seededRandom } from '../../../engine/random/seeded-random.ts';
import type { LibraryCall } from '../../../rdd/library-call.ts';
import type { RDD } from '../../../rdd/rdd.ts';
import { drawSubset } from '../../data/random.ts';
import { runPass } from '../../data/tasks.ts';
import { ascending, sum, tabulate } from '../../linalg/arrays.ts';
import type { BinnedBlock, Column } from './bins.ts';
import { histograms, type Route, type Slot } from './histograms.ts';
import { bestSplit, impurityOf, leafOf, statsSize, type Candidate, type SplitRules, type Stats } from './splits.ts';
import type { Split, TreeNode } from './tree.ts';

/** The most numbers that one job's histograms hold. */
const LEVEL_BUDGET = 2 ** 22;
/** An impurity this small is rounding error. */
const PURE = Number.EPSILON;

export interface GrowthRules extends SplitRules {
  maxDepth: number;
  trees: number;
  /** How many columns each node tries. */
  columnsTried: number;
  seed: number;
}

interface Growing {
  tree: number;
  depth: number;
  stats: Stats;
  branch?: Candidate & { children: [Growing, Growing] };
}

export class Grove {
  private readonly roots: Growing[];
  private readonly open: Growing[];
  private readonly columns: readonly Column[];
  private readonly rules: GrowthRules;
  private readonly random: () => number;

  constructor(columns: readonly Column[], rules: GrowthRules) {
    this.columns = columns;
    this.rules = rules;
    this.random = seededRandom(rules.seed, -1);
    this.roots = tabulate(rules.trees, (tree) => ({
      tree,
      depth: 0,
      stats: new Float64Array(statsSize(rules.classes)),
    }));
    this.open = [...this.roots];
  }

  get isGrown(): boolean {
    return this.open.length === 0;
  }

  /** Runs one job, and splits or closes the nodes that it covered. */
  async grow(call: LibraryCall, blocks: RDD<BinnedBlock>): Promise<void> {
    const { slots, length } = this.layOut();
    const nodes = this.open.splice(0, slots.length);
    const slotOf = new Map(nodes.map((node, slot) => [node, slot]));
    const trees = [...new Set(nodes.map(({ tree }) => tree))];
    const routes = new Map(
      trees.map((tree) => [tree, this.routeOf(this.roots[tree], (leaf) => slotOf.get(leaf) ?? -1)]),
    );
    const level = { routes, slots, length, classes: this.rules.classes };
    const stats = (await runPass(call, blocks, histograms, level)) as Float64Array;
    nodes.forEach((node, slot) => this.split(node, slots[slot], stats));
  }

  trees(): TreeNode[] {
    return this.roots.map((root) => this.finish(root));
  }

  /** The first tree, with its predictions at the leaves. */
  predictor(): Route {
    return this.routeOf(this.roots[0], ({ stats }) => leafOf(stats, this.rules).prediction);
  }

  /** The mean impurity of the leaves, by the rows in each. */
  impurity(): number {
    const within = ({ stats, branch }: Growing): number =>
      branch ? sum(branch.children.map(within)) : stats[0] * impurityOf(stats, this.rules);
    return sum(this.roots.map(within)) / sum(this.roots.map(({ stats }) => stats[0]));
  }

  private layOut(): { slots: Slot[]; length: number } {
    const { columns, rules, open } = this;
    const width = statsSize(rules.classes);
    const slots: Slot[] = [];
    let length = 0;
    const reserve = (bins: number): number => (length += bins * width) - bins * width;
    while (slots.length < open.length && length < LEVEL_BUDGET) {
      const tried = Int32Array.from(
        drawSubset(this.random, columns.length, Math.min(rules.columnsTried, columns.length)),
      );
      slots.push({ total: reserve(1), columns: tried, offsets: tried.map((column) => reserve(columns[column].bins)) });
    }
    return { slots, length };
  }

  private split(node: Growing, { total, columns: tried }: Slot, stats: Float64Array): void {
    const { rules } = this;
    const start = total + node.stats.length;
    node.stats = stats.slice(total, start);
    const canSplit = ({ depth, stats: own }: Growing) =>
      depth < rules.maxDepth && Math.abs(impurityOf(own, rules)) >= PURE;
    const best = canSplit(node) && bestSplit(stats.subarray(start), node.stats, [...tried], this.columns, rules);
    if (!best) return;
    const child = (own: Stats): Growing => ({ tree: node.tree, depth: node.depth + 1, stats: own });
    node.branch = { ...best, children: [child(best.left), child(best.right)] };
    this.open.push(...node.branch.children.filter(canSplit));
  }

  private routeOf(node: Growing, numberOf: (leaf: Growing) => number): Route {
    if (!node.branch) return numberOf(node);
    const { column, leftBins, children } = node.branch;
    const goesLeft = new Uint8Array(this.columns[column].bins);
    for (const bin of leftBins) goesLeft[bin] = 1;
    return { column, goesLeft, left: this.routeOf(children[0], numberOf), right: this.routeOf(children[1], numberOf) };
  }

  /** Two leaves that predict the same are merged, unless they may yet be split. */
  private finish({ stats, branch }: Growing): TreeNode {
    const leaf = leafOf(stats, this.rules);
    if (!branch) return leaf;
    const [left, right] = branch.children.map((child) => this.finish(child));
    const isIdle = this.isGrown && !left.branch && !right.branch && left.prediction === right.prediction;
    if (isIdle) return { ...leaf, prediction: left.prediction };
    const { feature, thresholds } = this.columns[branch.column];
    const split: Split = thresholds
      ? { feature, threshold: thresholds[branch.leftBins.length - 1] }
      : { feature, categories: branch.leftBins.toSorted(ascending) };
    return { ...leaf, branch: { split, gain: branch.gain, left, right } };
  }
}

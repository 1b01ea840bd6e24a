// A trained decision tree, as plain data.
import type { SketchOf } from '../../../engine/events/sketch-schema.ts';
import { addTo, normalised, zeros } from '../../linalg/arrays.ts';
import { formatDouble } from '../../../sql/values/format.ts';
import type { Vector } from '../../linalg/vector.ts';

/** A row goes left if its feature is at most the threshold, or among the categories. */
export type Split = { feature: number; threshold: number } | { feature: number; categories: number[] };

export interface TreeNode {
  prediction: number;
  /** The weight of the training rows that reached it. */
  weight: number;
  /** That weight by class; empty in a regression tree. */
  classes: number[];
  /** Of the targets, in a regression tree. */
  variance?: number;
  branch?: { split: Split; gain: number; left: TreeNode; right: TreeNode };
}

export function leafFor(root: TreeNode, features: Vector): TreeNode {
  let node = root;
  while (node.branch) {
    const { split, left, right } = node.branch;
    const value = features.apply(split.feature);
    node = ('threshold' in split ? value <= split.threshold : split.categories.includes(value)) ? left : right;
  }
  return node;
}

/** From left to right. */
export const leavesOf = (node: TreeNode): TreeNode[] =>
  node.branch ? [...leavesOf(node.branch.left), ...leavesOf(node.branch.right)] : [node];

export const depthOf = ({ branch }: TreeNode): number =>
  branch ? 1 + Math.max(depthOf(branch.left), depthOf(branch.right)) : 0;

export const nodeCount = ({ branch }: TreeNode): number =>
  branch ? 1 + nodeCount(branch.left) + nodeCount(branch.right) : 1;

function addGains({ branch, weight }: TreeNode, gains: number[]): number[] {
  if (!branch) return gains;
  gains[branch.split.feature] += branch.gain * weight;
  return addGains(branch.right, addGains(branch.left, gains));
}

/** Each feature's share of the gain. In a forest every tree counts alike; boosted trees count by their gain. */
export function importancesOf(trees: readonly TreeNode[], size: number, treesCountAlike = true): number[] {
  const gains = trees.map((tree) => addGains(tree, zeros(size)));
  return normalised(gains.reduce((total, own) => addTo(total, treesCountAlike ? normalised(own) : own), zeros(size)));
}

function condition(split: Split, holds: boolean): string {
  return 'threshold' in split
    ? `feature ${split.feature} ${holds ? '<=' : '>'} ${formatDouble(split.threshold)}`
    : `feature ${split.feature} ${holds ? 'in' : 'not in'} {${split.categories.map((each) => formatDouble(each))}}`;
}

export function describeTree({ branch, prediction }: TreeNode, indent: number): string {
  const margin = ' '.repeat(indent);
  if (!branch) return `${margin}Predict: ${formatDouble(prediction)}\n`;
  return (
    `${margin}If (${condition(branch.split, true)})\n${describeTree(branch.left, indent + 1)}` +
    `${margin}Else (${condition(branch.split, false)})\n${describeTree(branch.right, indent + 1)}`
  );
}

const DRAWN_DEPTH = 5;
const rounded = (value: number): number => Number(value.toPrecision(4));

export function sketchTree(root: TreeNode, names: readonly (string | null)[] = []): SketchOf<'tree'> {
  const nodes: SketchOf<'tree'>['nodes'] = [];
  const question = (split: Split): string =>
    `${names[split.feature] ?? `feature ${split.feature}`} ` +
    ('threshold' in split ? `≤ ${rounded(split.threshold)}` : `in {${split.categories}}`);
  const visit = ({ branch, prediction, weight }: TreeNode, parent: number | null, depth: number): void => {
    const label = !branch ? `${rounded(prediction)}` : depth < DRAWN_DEPTH ? question(branch.split) : '…';
    const at = nodes.push({ parent, label, rows: weight }) - 1;
    if (branch && depth < DRAWN_DEPTH) for (const child of [branch.left, branch.right]) visit(child, at, depth + 1);
  };
  visit(root, null, 0);
  return { kind: 'tree', nodes };
}

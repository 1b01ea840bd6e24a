import type { Rdd } from '../model/program.ts';
import { groupBy } from '../tallies.ts';
import { rddTitle } from '../wording.ts';
import { link, type Diagram, type DiagramNode, type FoldNode, type Link, type RddNode } from './diagram.ts';
import { isPass } from './drawn-rdds.ts';
import { findLoops, roundOf, type Loop } from './loops.ts';
import { nameRounds, type RoundNames } from './round-names.ts';

/** A diagram of up to this many nodes is drawn whole, loops and all. */
const SMALL = 12;
/** No diagram has many more nodes than this. */
const MOST_NODES = 48;
const ALWAYS_SHOWN_AT_EACH_END = 6;

export interface FoldedDiagram extends Diagram {
  /** The loop nearest the focus, and which of its rounds is drawn, from 0. */
  loop: (Loop & RoundNames & { shown: number }) | null;
}

interface Fold {
  id: string;
  rounds: FoldNode['rounds'];
  /** Whether it holds what comes before the part that is drawn. */
  isBefore: boolean;
}

/**
 * Draws one round of each loop, and a window of any lineage that is still too long. `focus` is an RDD to keep in
 * sight; without one, a loop shows its last round.
 */
export function foldDiagram(diagram: Diagram, focus: number | null): FoldedDiagram {
  const nodes = diagram.nodes.filter((node) => node.kind === 'rdd');
  const passes = nodes.filter(({ rdd }) => isPass(rdd));
  if (nodes.length <= SMALL && passes.length <= 2) return { ...diagram, loop: null };
  const folds = new Map<RddNode, Fold>();
  const loops = findLoops(distinctRdds(nodes)).map((loop) => {
    const focused = focus === null ? -1 : roundOf(loop, focus);
    return {
      ...loop,
      ...nameRounds(diagram.application, loop),
      shown: focused >= 0 ? focused : loop.starts.length - 1,
    };
  });
  for (const node of nodes) {
    const loop = loops.find(({ end }) => node.rdd.id <= end);
    const round = loop ? roundOf(loop, node.rdd.id) : -1;
    if (!loop || round < 0 || round === loop.shown) continue;
    const isBefore = round < loop.shown;
    const { unit, numbers, shown } = loop;
    const [first, last] = isBefore ? [0, shown - 1] : [shown + 1, numbers.length - 1];
    const rounds = { unit, first: numbers[first], last: numbers[last] };
    folds.set(node, { id: `fold-${loop.starts[0]}-${isBefore}`, rounds, isBefore });
  }
  foldRepeatedInputs(nodes, folds, loops);
  foldPreparations(passes, folds, focus);
  foldLongLineage(nodes, folds, focus);
  const loop = loops.find((candidate) => focus !== null && roundOf(candidate, focus) >= 0) ?? loops.at(-1) ?? null;
  return { ...collapse(diagram, nodes, folds), loop };
}

function distinctRdds(nodes: readonly RddNode[]): Rdd[] {
  return [...new Set(nodes.map((node) => node.rdd))].sort((a, b) => a.id - b.id);
}

/** A fit makes several passes before its loop. Side by side they would dwarf the picture. */
function foldPreparations(passes: readonly RddNode[], folds: Map<RddNode, Fold>, focus: number | null): void {
  for (const own of groupBy(passes, ({ rdd }) => `${rdd.site?.line} ${rdd.operation}`).values()) {
    const loopStart = own.findIndex(({ rdd }) => rddTitle(rdd) === rddTitle(own[own.length - 1].rdd));
    const early = own.slice(0, loopStart).filter(({ rdd }) => rdd.id !== focus);
    const fold = { id: `fold-before-${own[0].rdd.id}`, rounds: null, isBefore: true };
    if (early.length > 1) for (const node of early) folds.set(node, fold);
  }
}

/** An RDD that every round reads sits in every round's stage. One copy stays; the rest go with their rounds. */
function foldRepeatedInputs(nodes: readonly RddNode[], folds: Map<RddNode, Fold>, loops: readonly Loop[]): void {
  const boxes = [...groupBy(nodes, (node) => node.stage ?? node).values()];
  const foldOf = (members: RddNode[]) => folds.get(members[members.length - 1]);
  const drawn = new Set(boxes.flatMap((members) => (foldOf(members) ? [] : members.map((node) => node.rdd))));
  const isInput = (node: RddNode) => !folds.has(node) && loops.every((loop) => roundOf(loop, node.rdd.id) < 0);
  for (const members of boxes) {
    const fold = foldOf(members);
    if (!fold) continue;
    const inputs = members.filter(isInput);
    const areRepeated = inputs.some((node) => drawn.has(node.rdd));
    for (const node of inputs) {
      if (areRepeated) folds.set(node, fold);
      else drawn.add(node.rdd);
    }
  }
}

function foldLongLineage(nodes: readonly RddNode[], folds: Map<RddNode, Fold>, focus: number | null): void {
  // Each fold so far is one item, so that thousands of small loops are cut short too.
  const items = [...groupBy(nodes, (node) => folds.get(node)?.id ?? node.id).values()];
  if (items.length <= MOST_NODES) return;
  const ends = ALWAYS_SHOWN_AT_EACH_END;
  const width = MOST_NODES / 2 - ends;
  const focused = items.findIndex(([first]) => first.rdd.id === focus);
  const start = focused < 0 ? items.length - width : focused - width / 2;
  items.forEach((members, index) => {
    if (index < ends || index >= items.length - ends || (index >= start && index < start + width)) return;
    const isBefore = index < start;
    for (const node of members) folds.set(node, { id: `fold-${isBefore}`, rounds: null, isBefore });
  });
}

function collapse(diagram: Diagram, nodes: readonly RddNode[], folds: Map<RddNode, Fold>): Diagram {
  const renamed = new Map<string, string>();
  const kept = [...groupBy(nodes, (node) => folds.get(node)?.id ?? node.id)].map(([id, members]): DiagramNode => {
    const [first] = members;
    const fold = folds.get(first);
    if (!fold) return first;
    for (const member of members) renamed.set(member.id, id);
    const box = members.every((member) => member.box === first.box) ? first.box : null;
    const stages = [...new Set(members.flatMap((member) => member.stage ?? []))];
    const rdds = distinctRdds(members);
    return {
      kind: 'fold',
      id,
      box,
      rdds,
      stages,
      rounds: fold.rounds,
      nearest: rdds[fold.isBefore ? rdds.length - 1 : 0],
    };
  });
  const links = new Map<string, Link>();
  for (const original of diagram.links) {
    const from = renamed.get(original.from) ?? original.from;
    const to = renamed.get(original.to) ?? original.to;
    if (from === to) continue;
    const drawn = from === original.from && to === original.to ? original : link(from, to, original.input, 0);
    links.set(drawn.id, drawn);
  }
  const used = new Set(kept.map((node) => node.box));
  return { ...diagram, nodes: kept, links: [...links.values()], boxes: diagram.boxes.filter(({ id }) => used.has(id)) };
}

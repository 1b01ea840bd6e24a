// The diagrams of one stage, or of one shuffle with both its sides.
import type { MapStage, StageGraph } from '../map/stage-graph.ts';
import type { Subject } from '../map/subject.ts';
import type { Rdd } from '../model/program.ts';
import { link, partsDiagram, type Diagram, type FoldNode, type Link, type Part } from './diagram.ts';
import { inputsOf } from './drawn-rdds.ts';

/** How many RDDs of a long stage to try to show, around the one in focus. */
const WINDOWS = [8, 5, 4, 3, 2, 1];
/** How many RDDs of the other side of a shuffle to try to show. */
const CONTEXT = [4, 2, 1];

/** Puts the RDDs before and after a window into a pile each. The diagram has one part. */
function windowOf(diagram: Diagram, size: number, focus: Rdd | null): Diagram {
  const nodes = diagram.nodes.filter((node) => node.kind === 'rdd');
  if (nodes.length <= size + 1) return diagram;
  const centre = nodes.findIndex(({ rdd }) => rdd === focus);
  const start = Math.max(0, Math.min(nodes.length - size, centre < 0 ? Infinity : centre - (size >> 1)));
  const renamed = new Map<string, string>();
  const fold = (id: string, members: typeof nodes, nearest: number): FoldNode[] => {
    for (const member of members) renamed.set(member.id, id);
    const { box, stage, rdd } = members.at(nearest) ?? nodes[0];
    return members.length === 0 ? [] : [{ kind: 'fold', id, box, stage, count: members.length, nearest: rdd }];
  };
  const kept = [
    ...fold('before', nodes.slice(0, start), -1),
    ...nodes.slice(start, start + size),
    ...fold('after', nodes.slice(start + size), 0),
  ];
  const links = new Map<string, Link>();
  for (const own of diagram.links) {
    const [from, to] = [renamed.get(own.from) ?? own.from, renamed.get(own.to) ?? own.to];
    const drawn = from === own.from && to === own.to ? own : link(from, to, own.input, 0);
    if (from !== to) links.set(drawn.id, drawn);
  }
  return { ...diagram, nodes: kept, links: [...links.values()] };
}

/** Each list goes from the largest to the smallest. */
export interface CloseUps {
  /** With more of the other side of a shuffle. One is drawn only if there is room for all its records. */
  generous: Diagram[];
  plain: Diagram[];
}

export function closeUpsOf({ application, stages, unrun }: StageGraph, { stage, writer, rdd }: Subject): CloseUps {
  const draw = (...parts: Part[]) => partsDiagram(application, stage?.stage.job ?? null, parts);
  const endOf = (own: MapStage, count: number): Part => ({ stage: own.stage, rdds: own.rdds.slice(-count) });
  const startOf = (own: MapStage, from: MapStage, count: number): Part => {
    const reads = (each: Rdd) => inputsOf(application, each).some(({ shuffle }) => shuffle === from.stage.shuffle);
    const first = Math.max(0, own.rdds.findIndex(reads));
    const next = own.rdds.filter((each) =>
      inputsOf(application, each).some(({ parent }) => parent === own.rdds[first]),
    );
    return { stage: own.stage, rdds: [own.rdds[first], ...next].slice(0, count) };
  };
  if (stage && writer) {
    const across = (count: number) => draw(endOf(writer, count), startOf(stage, writer, count));
    return { generous: CONTEXT.map(across), plain: [across(1)] };
  }

  const part = stage ?? { stage: null, rdds: unrun };
  const alone = draw(part);
  const plain = [...new Set(WINDOWS.map((size) => windowOf(alone, size, rdd)))];
  if (!stage || plain[0] !== alone) return { generous: [], plain };
  const writers = stage.inputs.filter(({ shuffle }) => shuffle !== null);
  if (writers.length > 0)
    return { generous: CONTEXT.map((count) => draw(...writers.map(({ from }) => endOf(from, count)), part)), plain };
  const reader = stages.find(({ inputs }) => inputs.some(({ from, shuffle }) => from === stage && shuffle !== null));
  return { generous: reader ? [draw(part, startOf(reader, stage, 1))] : [], plain };
}

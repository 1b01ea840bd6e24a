// Trees and graphs are both drawn as labelled boxes joined by labelled arrows.
import { graphlib, layout } from '@dagrejs/dagre';
import type { SketchOf } from '../../../engine/events/sketch-schema.ts';
import { common } from '../../../messages/en/common.ts';
import { rounds as words } from '../../../messages/en/rounds.ts';
import { groupBy } from '../../../trace/tallies.ts';
import { shorten } from '../../../trace/wording.ts';

export interface Box {
  id: string;
  title: string;
  detail: string;
  isMarked: boolean;
}

export interface Arrow {
  from: string;
  to: string;
  label: string;
  isMarked: boolean;
}

export interface Network {
  description: string;
  direction: 'TB' | 'LR';
  /** Room for the text of every round, so that nothing moves between them; else each box fits its own. */
  boxWidth?: number;
  labelWidth: number;
  boxes: Box[];
  arrows: Arrow[];
}

const CHARACTER = 7.2;
export const BOX_HEIGHT = 36;
/** A character of East Asian text takes about two columns. */
const columnsIn = (text: string): number => text.replace(/[\u2e80-\ud7a3\uff00-\uff60]/g, '00').length;
const widthOf = (...texts: string[]): number => 16 + CHARACTER * Math.max(...texts.map(columnsIn), 2);

export function treeNetwork({ nodes }: SketchOf<'tree'>): Network {
  const parents = nodes.map(({ parent }) => parent);
  const boxes = nodes.map(({ label, rows }, at): Box => {
    const isLeaf = !parents.includes(at) && label !== '…';
    return {
      id: `${at}`,
      title: shorten(isLeaf ? `→ ${label}` : label, 28),
      detail: common.rows(Math.round(rows)),
      isMarked: isLeaf,
    };
  });
  const arrows = parents.flatMap((parent, at): Arrow[] =>
    parent === null || parent >= at
      ? []
      : [
          {
            from: `${parent}`,
            to: `${at}`,
            label: parents.indexOf(parent) === at ? words.yes : words.no,
            isMarked: false,
          },
        ],
  );
  const description = words.tree(nodes.length, boxes.map(({ title }) => title).join('; '));
  return { description, direction: 'LR', labelWidth: 22, boxes, arrows };
}

export function graphNetwork(
  { vertices, edges, messages }: SketchOf<'graph'>,
  rounds: readonly SketchOf<'graph'>[],
): Network {
  const ids = new Set(vertices.map(({ id }) => id));
  const links = new Map(edges.filter((ends) => ends.every((id) => ids.has(id))).map((ends) => [`${ends}`, ends]));
  // A message that goes against its edge is written on that edge, with whom it is for.
  const sent = groupBy(messages, ({ from, to }) => `${links.has(`${from},${to}`) ? [from, to] : [to, from]}`);
  const arrows = Array.from(links, ([key, [from, to]]): Arrow => {
    const texts = (sent.get(key) ?? []).map((message) =>
      message.to === to ? message.text : words.sentTo(message.text, message.to),
    );
    return { from: `${from}`, to: `${to}`, label: shorten(texts.join(', '), 18), isMarked: texts.length > 0 };
  });
  const longest = (texts: string[]): string =>
    texts.reduce((a, b) => (columnsIn(b) > columnsIn(a) ? shorten(b, 18) : a), '');
  return {
    description: words.graph(vertices.map(({ id, value }) => words.vertex(id, value)).join('; '), messages.length),
    direction: 'LR',
    boxWidth: widthOf(longest(rounds.flatMap((round) => round.vertices.map(({ value }) => value)))),
    labelWidth: widthOf(longest(rounds.flatMap((round) => round.messages.map(({ text }) => text)))) - 8,
    boxes: vertices.map(({ id, value, active }) => ({
      id: `${id}`,
      title: `${id}`,
      detail: shorten(value, 18),
      isMarked: active,
    })),
    arrows,
  };
}

interface Spot {
  x: number;
  y: number;
}

export interface LaidOut {
  width: number;
  height: number;
  boxes: (Box & Spot & { width: number })[];
  arrows: (Arrow & Spot & { points: Spot[] })[];
}

export function layOut({ direction, boxWidth, labelWidth, boxes, arrows }: Network): LaidOut {
  const graph = new graphlib.Graph().setGraph({
    rankdir: direction,
    nodesep: 16,
    edgesep: 14,
    ranksep: 26,
    marginx: 4,
    marginy: 4,
  });
  for (const box of boxes)
    graph.setNode(box.id, { width: boxWidth ?? widthOf(box.title, box.detail), height: BOX_HEIGHT });
  // dagre puts later edges higher, and a tree's yes should be above its no.
  for (const { from, to } of arrows.toReversed())
    graph.setEdge(from, to, { width: labelWidth, height: 14, labelpos: 'c' });
  layout(graph);
  const { width = 0, height = 0 } = graph.graph();
  return {
    width,
    height,
    boxes: boxes.map((box) => ({ ...graph.node(box.id), ...box })),
    arrows: arrows.map((arrow) => ({ ...graph.edge(arrow.from, arrow.to), ...arrow })),
  };
}

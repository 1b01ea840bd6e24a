// Chooses what the cards show, so that they fit their pane at full size: how far records wrap, which cards are open,
// and how many partitions and lines each has.
import type { CloseUps } from '../../../trace/diagram/close-up.ts';
import { buildDiagram, type Diagram, type DiagramNode } from '../../../trace/diagram/diagram.ts';
import { stagesInScope, type MapScope } from '../../../trace/map/folding.ts';
import type { StageGraph } from '../../../trace/map/stage-graph.ts';
import type { Rdd } from '../../../trace/model/program.ts';
import { maxOf, sumOf } from '../../../trace/tallies.ts';
import { fitsIn, type Size } from '../drawing/geometry.ts';
import { layOut, type Layout } from './layout.ts';
import { sizerOf, type NodeSize, type Sizer } from './node-size.ts';

/** The widths at which records wrap. */
const WRAPS = [840, 700, 560, 420, 300, 230, 180, 145, 110];
/** A close-up does not wrap its records more than this for the sake of more cards. */
const GENEROUS_WRAP = 230;
const PARTITIONS = [12, 8, 6, 5, 4, 3, 2, 1];
const MOST_LINES = 14;
/** More than two partitions are shown only while each has this many lines. */
const COMFORTABLE_LINES = 3;
/** What makes one layout better than another, each against one more line of records in every cell. */
const WORTH = { fitting: 1000, secondPartition: 14, openCard: 10 };

/** With more than this, a program is not even tried whole. */
const SMALL = { stages: 6, stagesInBox: 3, cards: 14 };

interface Fitted {
  layout: Layout;
  /** It fits, with at most a third of its cards closed. */
  isGood: boolean;
  /** It fits with every card open, and with more than one partition where there are more. */
  isWhole: boolean;
  worth: number;
}

/** The order in which cards are closed: the focus last, and before it the user's own names and the two ends. */
function closingOrder(nodes: readonly DiagramNode[], focus: Rdd | null): number[] {
  const worthOf = (at: number, node = nodes[at]) =>
    node.kind === 'fold'
      ? -1
      : 8 * Number(node.rdd === focus) +
        3 * Number(at === nodes.length - 1) +
        2 * Number(node.rdd.name !== null) +
        Number(at === 0);
  return [...nodes.keys()].sort((a, b) => worthOf(a) - worthOf(b));
}

/** The most partitions, and then the most lines, that the height allows. */
function fillHeight(draw: (partitions: number, lines: number) => Layout, sizes: readonly NodeSize[], height: number) {
  const most = maxOf(sizes, ({ node }) => (node.kind === 'rdd' ? (node.rdd.partitions ?? 0) : 0));
  const first = maxOf(sizes, ({ lines }) => lines.first);
  const all = Math.max(
    first,
    Math.min(
      MOST_LINES,
      maxOf(sizes, ({ lines }) => lines.all),
    ),
  );
  const leastFor = (count: number) => (count > 2 ? Math.min(all, Math.max(first, COMFORTABLE_LINES)) : first);
  const counts = [...new Set(PARTITIONS.map((count) => Math.min(count, most)))];
  const partitions = counts.find((count) => draw(count, leastFor(count)).height <= height) ?? 1;
  let [lines, tooMany] = [leastFor(partitions), all + 1];
  while (tooMany - lines > 1) {
    const middle = (lines + tooMany) >> 1;
    if (draw(partitions, middle).height <= height) lines = middle;
    else tooMany = middle;
  }
  return { layout: draw(partitions, lines), isSpread: partitions >= Math.min(2, most), records: lines / (first || 1) };
}

function fitSizes(
  diagram: Diagram,
  sizers: Sizer[],
  open: NodeSize[],
  closable: readonly number[],
  room: Size,
  stacks: boolean,
): Fitted {
  const sizes = [...open];
  const draw = (partitions: number, lines: number) =>
    layOut(diagram, sizes, { partitions, lines, stacks, width: room.width });
  const isTooWide = () => draw(1, 1).width > room.width;
  const closed: number[] = [];
  for (const at of closable) {
    if (!isTooWide()) break;
    closed.unshift(at);
    sizes[at] = sizers[at].closed;
  }
  // Closing a wide card can leave room for a narrow one that was closed before it.
  for (const at of closed.slice(1)) {
    sizes[at] = open[at];
    if (isTooWide()) sizes[at] = sizers[at].closed;
  }
  const { layout, isSpread, records } = fillHeight(draw, sizes, room.height);
  const fits = fitsIn(layout, room);
  const shut = sumOf(sizes.keys(), (at) => Number(sizes[at].sheet !== open[at].sheet));
  const excess = Math.max(0, layout.width - room.width) + Math.max(0, layout.height - room.height);
  const worth =
    (fits ? WORTH.fitting : -excess) +
    WORTH.secondPartition * Number(isSpread) -
    WORTH.openCard * shut +
    Math.min(records, COMFORTABLE_LINES);
  return { layout, isGood: fits && 3 * shut <= sizes.length, isWhole: fits && isSpread && shut === 0, worth };
}

/** The best layout for each width at which records can wrap, the widest first. */
function* layoutsOf(
  diagram: Diagram,
  room: Size,
  wraps: readonly number[],
  closable: readonly number[],
): Iterable<Fitted> {
  const { nodes, links } = diagram;
  const sizers = nodes.map(sizerOf);
  const hasBranches = nodes.length > links.length + 1 || new Set(links.map(({ to }) => to)).size < links.length;
  const tried = new Set<string>();
  for (const wrap of wraps) {
    const open = sizers.map((sizer) => sizer.open(wrap));
    const widths = open.map(({ width }) => width).join();
    if (tried.has(widths)) continue;
    tried.add(widths);
    for (const stacks of hasBranches ? [true, false] : [true])
      yield fitSizes(diagram, sizers, open, closable, room, stacks);
  }
}

const worthiest = (tried: readonly Fitted[]): Fitted =>
  tried.reduce((best, own) => (own.worth > best.worth ? own : best));

function wholeLayout(diagram: Diagram, room: Size, wraps: readonly number[]): Layout | null {
  for (const { isWhole, layout } of layoutsOf(diagram, room, wraps, [])) if (isWhole) return layout;
  return null;
}

function bestLayout(diagram: Diagram, room: Size, focus: Rdd | null): Fitted {
  const tried: Fitted[] = [];
  for (const fitted of layoutsOf(diagram, room, WRAPS, closingOrder(diagram.nodes, focus).slice(0, -1))) {
    if (fitted.isWhole) return fitted;
    tried.push(fitted);
  }
  return worthiest(tried);
}

/** Every RDD with its records, all at once. Null where that does not fit, or where some stages are out of scope. */
export function fitWhole(graph: StageGraph, scope: MapScope | null, room: Size): Layout | null {
  const { application, job, stages } = graph;
  if (stages.length > SMALL.stages || stagesInScope(graph, scope).length < stages.length) return null;
  const diagram = buildDiagram(application, job);
  if (diagram.nodes.length > SMALL.cards || diagram.boxes.some((box) => box.stages.length > SMALL.stagesInBox))
    return null;
  return wholeLayout(diagram, room, WRAPS);
}

/** The largest close-up that fits well. If none fits at all, the pane scrolls. */
export function fitCloseUp({ generous, plain }: CloseUps, room: Size, focus: Rdd | null): Layout {
  const wideWraps = WRAPS.filter((wrap) => wrap >= GENEROUS_WRAP);
  for (const diagram of generous) {
    const layout = wholeLayout(diagram, room, wideWraps);
    if (layout) return layout;
  }
  const tried: Fitted[] = [];
  for (const diagram of plain) {
    const fitted = bestLayout(diagram, room, focus);
    if (fitted.isGood) return fitted.layout;
    tried.push(fitted);
  }
  return worthiest(tried).layout;
}

import { message } from '../../engine/events/message.ts';
import { registerNames } from '../../engine/serialization/index.ts';
import type { BlockGraph } from '../blocks/block-graph.ts';
import type { EdgeContext, VertexId } from '../edge.ts';
import { runSupersteps } from '../pregel.ts';
import { subgraph } from '../structure.ts';

/** The lowest id known to reach a vertex, and whether that is settled as its component. */
type Colour = [lowest: VertexId, isFinal: boolean];
const [HAS_OUT, HAS_IN] = [1, 2];

const tasks = {
  ownId: (id: VertexId): VertexId => id,
  sendLower(edge: EdgeContext<VertexId, unknown, VertexId>): void {
    if (edge.srcAttr < edge.dstAttr) edge.sendToDst(edge.srcAttr);
    else if (edge.srcAttr > edge.dstAttr) edge.sendToSrc(edge.dstAttr);
  },
  keepLower: (_id: VertexId, own: VertexId, heard: VertexId): VertexId => Math.min(own, heard),

  start: (id: VertexId): Colour => [id, false],
  sendEnds(edge: EdgeContext<unknown, unknown, number>): void {
    edge.sendToSrc(HAS_OUT);
    edge.sendToDst(HAS_IN);
  },
  either: (a: number, b: number): number => a | b,
  trim: (id: VertexId, _attr: unknown, ends: number | null): Colour => [id, ends !== (HAS_OUT | HAS_IN)],
  isOpen: (_id: VertexId, [, isFinal]: Colour): boolean => !isFinal,
  sendColour(edge: EdgeContext<Colour, unknown, VertexId>): void {
    if (edge.srcAttr[0] < edge.dstAttr[0]) edge.sendToDst(edge.srcAttr[0]);
  },
  takeColour: (_id: VertexId, [own]: Colour, heard: VertexId): Colour => [Math.min(own, heard), false],
  markRoot: (id: VertexId, [lowest]: Colour): Colour => [lowest, id === lowest],
  sendFinal(edge: EdgeContext<Colour, unknown, number>): void {
    if (edge.srcAttr[0] === edge.dstAttr[0] && edge.dstAttr[1] && !edge.srcAttr[1]) edge.sendToSrc(1);
  },
  makeFinal: (_id: VertexId, [lowest]: Colour): Colour => [lowest, true],
  settle: (_id: VertexId, own: VertexId, colour: Colour | null): VertexId => (colour?.[1] ? colour[0] : own),
};
registerNames('graph.components', tasks);

export function connectedComponents<ED>(
  graph: BlockGraph<unknown, ED>,
  maxIterations: number,
): Promise<BlockGraph<VertexId, ED>> {
  const program = { send: tasks.sendLower, merge: Math.min, update: tasks.keepLower, direction: 'Either' as const };
  return runSupersteps(
    graph.mapVertices(tasks.ownId),
    message('iterations.connectedComponents'),
    program,
    maxIterations,
  );
}

/** Removes vertices that lack an edge in or out, which are components of their own, until none is left. Null if all are. */
async function trim<ED>(graph: BlockGraph<Colour, ED>): Promise<BlockGraph<Colour, ED> | null> {
  let open = subgraph(graph, null, tasks.isOpen);
  for (let size = await open.vertices().count(); size > 0;) {
    const ends = open.aggregateMessages({ send: tasks.sendEnds, merge: tasks.either }, false);
    const trimmed = subgraph(open.join(ends, tasks.trim), null, tasks.isOpen);
    const left = await trimmed.vertices().count();
    open.unpersist();
    if (left === size) return trimmed;
    [open, size] = [trimmed, left];
  }
  return null;
}

/** Each round spreads the lowest ids forwards, and then settles the vertices that can reach their lowest id back. */
export async function stronglyConnectedComponents<ED>(
  graph: BlockGraph<unknown, ED>,
  rounds: number,
): Promise<BlockGraph<VertexId, ED>> {
  let components = graph.mapVertices(tasks.ownId);
  let coloured = graph.mapVertices(tasks.start);
  // As in GraphX, the last round only trims, which changes no label.
  for (let round = 1; round < rounds; round++) {
    const open = await trim(coloured);
    if (!open) break;
    const forwards = { send: tasks.sendColour, merge: Math.min, update: tasks.takeColour, direction: 'Out' as const };
    const reached = await runSupersteps(open, message('iterations.strongComponentsForwards'), forwards);
    const backwards = { send: tasks.sendFinal, merge: tasks.either, update: tasks.makeFinal, direction: 'In' as const };
    coloured = await runSupersteps(
      reached.mapVertices(tasks.markRoot),
      message('iterations.strongComponentsBackwards'),
      backwards,
    );
    components = components.join(coloured.vertices(), tasks.settle);
  }
  return components.cache();
}

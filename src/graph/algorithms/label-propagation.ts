import { message } from '../../engine/events/message.ts';
import { registerNames } from '../../engine/serialization/index.ts';
import type { BlockGraph } from '../blocks/block-graph.ts';
import type { EdgeContext, VertexId } from '../edge.ts';
import { runSupersteps } from '../pregel.ts';

type Votes = Map<VertexId, number>;

const tasks = {
  ownId: (id: VertexId): VertexId => id,
  vote(edge: EdgeContext<VertexId, unknown, Votes>): void {
    edge.sendToSrc(new Map([[edge.dstAttr, 1]]));
    edge.sendToDst(new Map([[edge.srcAttr, 1]]));
  },
  tally(votes: Votes, more: Votes): Votes {
    for (const [label, count] of more) votes.set(label, (votes.get(label) ?? 0) + count);
    return votes;
  },
  /** A tie goes to the lowest label. */
  elect: (_id: VertexId, _label: VertexId, votes: Votes): VertexId =>
    [...votes].reduce((best, next) => ((next[1] - best[1] || best[0] - next[0]) > 0 ? next : best))[0],
};
registerNames('graph.labelPropagation', tasks);

export function labelPropagation<ED>(graph: BlockGraph<unknown, ED>, steps: number): Promise<BlockGraph<VertexId, ED>> {
  const program = { send: tasks.vote, merge: tasks.tally, update: tasks.elect };
  return runSupersteps(graph.mapVertices(tasks.ownId), message('iterations.labelPropagation'), program, steps);
}

import { message, type Message } from '../engine/events/message.ts';
import { shippable } from '../engine/serialization/index.ts';
import { errors } from '../messages/en/errors/graph.ts';
import { preview } from '../rdd/records/preview.ts';
import type { BlockGraph } from './blocks/block-graph.ts';
import type { VertexProgram } from './blocks/messages.ts';
import { reportStep, sketchOf } from './blocks/traffic.ts';
import type { EdgeContext, EdgeTriplet, VertexId } from './edge.ts';

/**
 * Runs supersteps, a job each, until no vertex hears anything or `maxIterations` have run. Each result is cached and
 * the one before it dropped. The first job only fills the cache.
 */
export async function runSupersteps<VD, ED, Sent, Seen = VD>(
  start: BlockGraph<VD, ED>,
  title: Message,
  program: VertexProgram<VD, NoInfer<ED>, Sent, Seen>,
  maxIterations = Infinity,
): Promise<BlockGraph<VD, ED>> {
  const { call } = start;
  const updatesAll = program.silence !== undefined;
  const endRound = call.iterate(title, message(updatesAll ? 'iterations.totalChange' : 'iterations.activeVertices'));
  const materialise = (graph: BlockGraph<VD, ED>) =>
    call.step(graph.cache().vertexBlocks, 'countActive').map(reportStep).collect();
  let graph = start;
  const initial = await materialise(start);
  for (let round = 0; round < maxIterations; round++) {
    const previous = graph;
    graph = previous.superstep(program);
    const reports = await materialise(graph);
    previous.vertexBlocks.unpersist();
    const total = (field: 'heard' | 'change'): number => reports.reduce((sum, report) => sum + report[field], 0);
    const sketch = sketchOf(reports);
    // The edges are known only once they have been asked to send.
    if (round === 0) endRound(NaN, sketch && { ...sketch, vertices: sketchOf(initial)?.vertices ?? [], messages: [] });
    endRound(total(updatesAll ? 'change' : 'heard'), sketch);
    if (total('heard') === 0) break;
  }
  return graph;
}

export type SendMessages<VD, ED, Message> = (triplet: EdgeTriplet<VD, ED>) => Iterable<readonly [VertexId, Message]>;

/** Adapts Pregel's message function, which addresses its messages by id. */
export const sendByAddress = shippable(
  'graph.sendByAddress',
  <VD, ED, Message>(sendMsg: SendMessages<VD, ED, Message>) =>
    (edge: EdgeContext<VD, ED, Message>): void => {
      const { srcId, srcAttr, dstId, dstAttr, attr } = edge;
      for (const [to, message] of sendMsg({ srcId, srcAttr, dstId, dstAttr, attr })) {
        if (to === srcId) edge.sendToSrc(message);
        else if (to === dstId) edge.sendToDst(message);
        else throw new Error(errors.strayMessage(srcId, dstId, preview(to)));
      }
    },
);

export const hearFirst = shippable(
  'graph.hearFirst',
  <VD, Message>(update: (id: VertexId, attr: VD, message: Message) => VD, message: Message) =>
    (id: VertexId, attr: VD): VD =>
      update(id, attr, message),
);

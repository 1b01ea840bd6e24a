import { phrasebook } from '../../phrases.ts';

/** The errors of graphs. */
export const errors = phrasebook('errors/graph', {
  pregelArguments: 'pregel takes initialMsg, maxIterations, an EdgeDirection, vprog, sendMsg and mergeMsg.',
  badEdge: 'Invalid line: {line}. An edge is two whole numbers with white space between.',
  bothDirections: '{operation} cannot use EdgeDirection.Both. Use EdgeDirection.Either.',
  strayMessage: 'The edge from {srcId} to {dstId} can send only to its ends, not to {to}.',
});

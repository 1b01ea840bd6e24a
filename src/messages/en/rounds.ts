import { area } from '../area.ts';
import { plural } from '../quantities.ts';

/** The Iterations tab. */
export const rounds = area('rounds', {
  fromTo: (first: string, last: string) => `from ${first} to ${last}`,
  noneYet: 'none yet',
  curve: (measure: string, summary: string) => `The ${measure} by round: ${summary}`,
  axis: (measure: string) => `${measure} by round`,
  empty: 'The rounds of a fit or of a graph algorithm appear here.',
  algorithm: 'Algorithm',
  pause: 'Pause the rounds',
  play: 'Play the rounds',
  round: 'Round',
  nthRound: (number: number) => `Round ${number}`,
  soFar: (jobs: number, cacheHits: number) => ` · ${plural(jobs, 'job')} and ${plural(cacheHits, 'cache hit')} so far`,
  points: (count: number, centres: string) => `${count} points, with centres at ${centres}`,
  yes: 'yes',
  no: 'no',
  tree: (nodes: number, titles: string) => `A tree of ${plural(nodes, 'node')}: ${titles}`,
  sentTo: (text: string, vertex: number) => `${text} to ${vertex}`,
  vertex: (id: number, value: string) => `Vertex ${id}: ${value}`,
  graph: (vertices: string, messages: number) => `${vertices}. ${plural(messages, 'message')}.`,
});

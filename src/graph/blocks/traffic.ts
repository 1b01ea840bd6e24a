// What the page needs to draw a small graph's superstep. It rides on the job that the superstep runs anyway.
import type { SketchOf } from '../../engine/events/sketch-schema.ts';
import { registerNames } from '../../engine/serialization/index.ts';
import { preview } from '../../rdd/records/preview.ts';
import type { VertexBlock } from './layout.ts';

export const MOST_DRAWN = { vertices: 30, edges: 90, messages: 180 };

type GraphSketch = SketchOf<'graph'>;

/** The edges of one partition and the messages that they sent. Null where there are too many to draw. */
export type Traffic = Pick<GraphSketch, 'edges' | 'messages'> | null;

export interface StepReport {
  vertices: number;
  heard: number;
  change: number;
  drawn: GraphSketch['vertices'];
  traffic: Traffic[];
}

/** Long fractions would hide the drawing. */
export const briefly = (value: unknown): string =>
  preview(value).replace(/\d+\.\d{4,}(?:e-?\d+)?/g, (digits) => `${Number(Number(digits).toPrecision(3))}`);

export function reportStep({ ids, attrs, heard, change = 0, traffic = [] }: VertexBlock): StepReport {
  const describe = (id: number, at: number) => ({ id, value: briefly(attrs[at]), active: heard?.[at] === 1 });
  return {
    vertices: ids.length,
    heard: heard?.reduce((sum, flag) => sum + flag, 0) ?? 0,
    change,
    drawn: ids.length > MOST_DRAWN.vertices ? [] : Array.from(ids, describe),
    traffic,
  };
}

export function sketchOf(reports: StepReport[]): GraphSketch | undefined {
  const vertices = reports.flatMap(({ drawn }) => drawn).sort((a, b) => a.id - b.id);
  const traffic = reports.flatMap((report) => report.traffic);
  const edges = traffic.flatMap((part) => part?.edges ?? []);
  const isWhole = !traffic.includes(null) && reports.every(({ vertices, drawn }) => vertices === drawn.length);
  if (!isWhole || vertices.length > MOST_DRAWN.vertices || edges.length > MOST_DRAWN.edges) return undefined;
  const messages = traffic.flatMap((part) => part?.messages ?? []).slice(0, MOST_DRAWN.messages);
  return { kind: 'graph', vertices, edges, messages };
}

registerNames('graph', { reportStep });

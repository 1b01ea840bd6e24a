// What an iterative algorithm shows of itself after each round.
import * as v from 'valibot';
import { count } from './count-schema.ts';

const finite = v.pipe(v.number(), v.finite());
const point = v.tuple([finite, finite]);

/** A drawing of more than this would be unreadable, and slow to lay out. */
const few = <Item extends v.GenericSchema>(item: Item) => v.pipe(v.array(item), v.maxLength(400));

export const sketchSchema = v.variant('kind', [
  /** The centres of two-dimensional clusters. The first round also brings a sample of the points. */
  v.object({ kind: v.literal('clusters'), centres: few(point), points: v.optional(few(point)) }),
  /** A decision tree, parents first. The first of two children is where the parent's test holds. */
  v.object({
    kind: v.literal('tree'),
    nodes: few(v.object({ parent: v.nullable(count), label: v.string(), rows: finite })),
  }),
  /** A graph after a superstep, and the messages sent in it. An active vertex is one that heard something. */
  v.object({
    kind: v.literal('graph'),
    vertices: few(v.object({ id: finite, value: v.string(), active: v.boolean() })),
    edges: few(point),
    messages: few(v.object({ from: finite, to: finite, text: v.string() })),
  }),
]);

export type Sketch = v.InferOutput<typeof sketchSchema>;
export type SketchOf<Kind extends Sketch['kind']> = Extract<Sketch, { kind: Kind }>;

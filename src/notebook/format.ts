// Jupyter's format, version 4. Only what is used here is declared: all else is kept as it came.
import * as v from 'valibot';

/** Whole, or in lines that keep their ends. */
const text = v.union([v.string(), v.array(v.string())]);
/** The same content in several forms, by media type. */
const bundle = v.record(v.string(), v.unknown());

const output = v.variant('output_type', [
  v.looseObject({ output_type: v.literal('stream'), name: v.string(), text }),
  v.looseObject({ output_type: v.picklist(['display_data', 'execute_result']), data: bundle }),
  v.looseObject({
    output_type: v.literal('error'),
    ename: v.string(),
    evalue: v.string(),
    traceback: v.array(v.string()),
  }),
]);

const cell = v.looseObject({
  cell_type: v.string(),
  source: text,
  outputs: v.optional(v.array(output)),
  execution_count: v.nullish(v.number()),
  attachments: v.optional(v.record(v.string(), bundle)),
});

export const ipynbSchema = v.looseObject({
  cells: v.array(cell),
  metadata: v.optional(v.record(v.string(), v.unknown())),
  nbformat_minor: v.optional(v.number()),
});

export type Bundle = v.InferOutput<typeof bundle>;
export type Output = v.InferOutput<typeof output>;
export type CellJson = v.InferOutput<typeof cell>;
export type Ipynb = v.InferOutput<typeof ipynbSchema>;

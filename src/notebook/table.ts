// How a displayed DataFrame travels: as one more form in its bundle, beside the HTML and text that Jupyter shows.
import * as v from 'valibot';

export const tableSchema = v.object({
  /** `type` is the name that SQL gives it: `bigint`, `decimal(10,2)`. */
  columns: v.array(v.object({ name: v.string(), type: v.string() })),
  /** Each value as `show` prints it, so that no digit is lost. */
  rows: v.array(v.array(v.nullable(v.string()))),
  /** Whether the DataFrame has more rows than these. */
  hasMore: v.boolean(),
});

export type DisplayedTable = v.InferOutput<typeof tableSchema>;

export const isNumeric = ({ type }: DisplayedTable['columns'][number]): boolean =>
  /^(tinyint|smallint|int|bigint|float|double|decimal\b.*)$/.test(type);

export const isTemporal = ({ type }: DisplayedTable['columns'][number]): boolean =>
  /^(date|timestamp(_ntz)?)$/.test(type);

// What column metadata says about features, in Spark's own layout under the key `ml_attr`.
import type { Field, Metadata } from '../../sql/types/data-type.ts';

export interface Attribute {
  type: 'numeric' | 'nominal' | 'binary';
  name?: string;
  /** The categories' names, by index. */
  vals?: string[];
  num_vals?: number;
  ord?: boolean;
}

type Slot = Omit<Attribute, 'type'> & { idx: number };

interface Group {
  num_attrs?: number;
  attrs?: Partial<Record<Attribute['type'], Slot[]>>;
}

export const attributeOf = ({ metadata }: Field): Attribute => ({ type: 'numeric', ...(metadata?.ml_attr as object) });

export const categoryCount = ({ type, vals, num_vals }: Attribute): number | undefined =>
  type === 'binary' ? 2 : type === 'nominal' ? (vals?.length ?? num_vals) : undefined;

export const scalarMetadata = (attribute: Attribute): Metadata => ({ ml_attr: attribute });

/** The size of a vector column's values, where that is recorded. */
export const sizeOf = ({ metadata }: Field): number | undefined => (metadata?.ml_attr as Group | undefined)?.num_attrs;

/** What is recorded about the entries of a vector column, by index. */
export function slotsOf({ metadata }: Field): Map<number, Attribute> {
  const groups = Object.entries((metadata?.ml_attr as Group | undefined)?.attrs ?? {});
  return new Map(
    groups.flatMap(([type, slots]) => slots.map(({ idx, ...rest }) => [idx, { ...rest, type } as Attribute])),
  );
}

export function vectorMetadata(size: number | undefined, slots?: Iterable<readonly [number, Attribute]>): Metadata {
  const attrs: Group['attrs'] = {};
  for (const [idx, { type, ...rest }] of slots ?? []) (attrs[type] ??= []).push({ idx, ...rest });
  return { ml_attr: { ...(slots && { attrs }), ...(size !== undefined && { num_attrs: size }) } };
}

import { zipColumns } from '../../rdd/records/packing.ts';
import type { Value } from '../values/value.ts';
import { Selection } from './selection.ts';
import type { Vector } from './vector.ts';

/** Structs, or an aggregate's states, with a vector for each field. There is at least one. */
export class Tuples {
  constructor(readonly fields: readonly Vector[]) {}

  get length(): number {
    return this.fields[0].length;
  }

  at(row: number): Value[] {
    return this.fields.map((field) => field.at(row));
  }

  all(): Value[][] {
    return zipColumns(this.fields.map(({ values }) => values));
  }

  /** A copy of these rows, with NULL in each field for -1. */
  gather(rows: Int32Array): Tuples {
    const selection = new Selection(rows, rows.includes(-1));
    return new Tuples(this.fields.map((field) => field.pick(selection).compact));
  }

  subarray(start: number, end: number): Tuples {
    return new Tuples(this.fields.map((field) => field.slice(start, end)));
  }
}

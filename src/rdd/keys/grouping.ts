/** Rows arranged by group. Within a group they keep their order. */
export class Grouping {
  readonly rows: Int32Array;
  /** Where each group ends in `rows`. */
  readonly ends: Int32Array;

  /** `groupOf[row]` is from 0 to `count - 1`. */
  constructor(groupOf: Int32Array, count: number) {
    const next = new Int32Array(count + 1);
    for (let row = 0; row < groupOf.length; row++) next[groupOf[row] + 1]++;
    for (let group = 1; group < count; group++) next[group] += next[group - 1];
    const rows = new Int32Array(groupOf.length);
    for (let row = 0; row < groupOf.length; row++) rows[next[groupOf[row]]++] = row;
    this.rows = rows;
    this.ends = next.subarray(0, count);
  }

  start(group: number): number {
    return group === 0 ? 0 : this.ends[group - 1];
  }

  size(group: number): number {
    return this.ends[group] - this.start(group);
  }

  rowsOf(group: number): Int32Array {
    return this.rows.subarray(this.start(group), this.ends[group]);
  }
}

import { callSite } from '../../engine/serialization/index.ts';
import type { Syntax } from '../expressions/syntax.ts';
import { Column, lit, syntaxOf, type ColumnLike } from './column.ts';
import type { DataFrame } from './data-frame.ts';
import type { Frame } from './frame.ts';
import { aggregateByNames, aggregateGroups, aggregateNumbers, countGroups, type Groups } from './groups.ts';
import { pivotValues } from './statistics.ts';

/** Aggregate columns, or an object from column names to function names. */
export type Aggregates = Column[] | [Record<string, string>];

/** A DataFrame's groups, waiting for aggregates. */
export class GroupedData {
  /** @internal */
  constructor(
    private readonly frame: Frame,
    private readonly groups: Groups,
    private readonly wrap: (frame: Frame) => DataFrame,
  ) {}

  agg(...columns: Aggregates): DataFrame {
    const [{ frame, groups }, [first]] = [this, columns];
    return this.wrap(
      typeof first === 'object' && !(first instanceof Column)
        ? aggregateByNames(frame, callSite(), groups, Object.entries(first))
        : aggregateGroups(frame, callSite(), groups, (columns as Column[]).map(syntaxOf)),
    );
  }

  count(): DataFrame {
    return this.wrap(countGroups(this.frame, callSite(), this.groups));
  }

  readonly sum = this.#ofNumbers('sum');
  readonly avg = this.#ofNumbers('avg');
  readonly mean = this.avg;
  readonly min = this.#ofNumbers('min');
  readonly max = this.#ofNumbers('max');

  /** Makes a column of each value. Without `values` a job finds them, so await it. */
  pivot(column: ColumnLike, values: unknown[]): GroupedData;
  pivot(column: ColumnLike): Promise<GroupedData>;
  pivot(given: ColumnLike, values?: unknown[]): GroupedData | Promise<GroupedData> {
    const column = syntaxOf(given);
    const by = (found: Syntax[]): GroupedData =>
      new GroupedData(this.frame, { ...this.groups, pivot: { column, values: found } }, this.wrap);
    return values ? by(values.map((value) => lit(value).syntax)) : pivotValues(this.frame, callSite(), column).then(by);
  }

  /** With no columns named, it takes every numeric one. */
  #ofNumbers(name: string): (...columns: ColumnLike[]) => DataFrame {
    return (...columns) =>
      this.wrap(aggregateNumbers(this.frame, callSite(), this.groups, name, columns.map(syntaxOf)));
  }
}

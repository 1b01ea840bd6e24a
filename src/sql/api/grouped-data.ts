import { callSite } from '../../engine/serialization/index.ts';
import { call, named, STAR, type Syntax } from '../expressions/syntax.ts';
import { isNumeric } from '../types/data-type.ts';
import { Column, lit, syntaxOf, type ColumnLike } from './column.ts';
import type { DataFrame } from './data-frame.ts';
import type { Frame } from './frame.ts';
import { pivotValues } from './statistics.ts';

/** @internal */
export const COUNT = new Column(named(call('count', STAR), 'count'));

/** Aggregate columns, or an object from column names to function names. */
export type Aggregates = Column[] | [Record<string, string>];

/** A DataFrame's groups, waiting for aggregates. */
export class GroupedData {
  /** @internal */
  constructor(
    private readonly frame: Frame,
    private readonly keys: Syntax[],
    private readonly sets: number[][] | undefined,
    private readonly wrap: (frame: Frame) => DataFrame,
    private readonly pivoting?: { column: Syntax; values: Syntax[] },
  ) {}

  agg(...columns: Aggregates): DataFrame {
    const { frame, keys, sets, pivoting } = this;
    const aggregates = columns.flatMap((each) =>
      each instanceof Column
        ? [each.syntax]
        : Object.entries(each).map(([name, aggregate]) => call(aggregate, syntaxOf(name))),
    );
    if (pivoting) return this.wrap(frame.derive(callSite(), 'pivot', { ...pivoting, keys, aggregates }));
    return this.wrap(frame.derive(callSite(), 'select', { items: [...keys, ...aggregates], grouping: { keys, sets } }));
  }

  count(): DataFrame {
    return this.agg(COUNT);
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
      new GroupedData(this.frame, this.keys, undefined, this.wrap, { column, values: found });
    return values ? by(values.map((value) => lit(value).syntax)) : pivotValues(this.frame, callSite(), column).then(by);
  }

  /** With no columns named, it takes every numeric one. */
  #ofNumbers(name: string): (...columns: ColumnLike[]) => DataFrame {
    return (...columns) => {
      const chosen =
        columns.length > 0 ? columns.map(syntaxOf) : this.frame.output.filter(({ type }) => isNumeric(type));
      return this.agg(...chosen.map((column) => new Column(call(name, column))));
    };
  }
}

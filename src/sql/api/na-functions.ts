import { callSite } from '../../engine/serialization/index.ts';
import type { Syntax } from '../expressions/syntax.ts';
import { dropMissing, fillMissing, replaceValues } from './cleaning.ts';
import { lit } from './column.ts';
import type { DataFrame } from './data-frame.ts';
import type { Frame } from './frame.ts';

type Plain = number | string | boolean;

/** For NULL and NaN: `df.na`. */
export class DataFrameNaFunctions {
  /** @internal */
  constructor(
    private readonly frame: Frame,
    private readonly wrap: (frame: Frame) => DataFrame,
  ) {}

  /** Drops the rows in which any or all values are missing, or fewer than a number are present. */
  drop(least: number | 'any' | 'all' = 'any', columns?: string[]): DataFrame {
    return this.wrap(dropMissing(this.frame, callSite(), least, columns));
  }

  /** Takes one value for the columns of its kind, or a value for each of some columns. */
  fill(value: Plain | Record<string, Plain>, columns?: string[]): DataFrame {
    const filler =
      typeof value === 'object'
        ? Object.entries(value).map(([name, each]): [string, Syntax] => [name, lit(each).syntax])
        : lit(value).syntax;
    return this.wrap(fillMissing(this.frame, callSite(), filler, columns));
  }

  /** `'*'` stands for every column. */
  replace(columns: string | string[], replacements: Map<Plain, Plain | null>): DataFrame {
    const pairs = Array.from(replacements, ([from, to]): [Syntax, Syntax] => [lit(from).syntax, lit(to).syntax]);
    return this.wrap(replaceValues(this.frame, callSite(), pairs, columns === '*' ? null : [columns].flat()));
  }
}

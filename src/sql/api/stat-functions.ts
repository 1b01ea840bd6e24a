import { callSite } from '../../engine/serialization/index.ts';
import type { Syntax } from '../expressions/syntax.ts';
import { sampleBy } from './cleaning.ts';
import { lit, syntaxOf, type ColumnLike } from './column.ts';
import type { DataFrame } from './data-frame.ts';
import type { Frame } from './frame.ts';
import { crosstab, frequentItems, ofPair, quantiles } from './statistics.ts';

/** For statistics: `df.stat`. */
export class DataFrameStatFunctions {
  /** @internal */
  constructor(
    private readonly frame: Frame,
    private readonly wrap: (frame: Frame) => DataFrame,
  ) {}

  /** The quantiles are exact, whatever error is allowed. */
  approxQuantile(column: string, probabilities: number[], relativeError?: number): Promise<number[]>;
  approxQuantile(columns: string[], probabilities: number[], relativeError?: number): Promise<number[][]>;
  async approxQuantile(columns: string | string[], probabilities: number[]): Promise<number[] | number[][]> {
    const found = await quantiles(this.frame, callSite(), [columns].flat(), probabilities);
    return Array.isArray(columns) ? found : found[0];
  }

  /** Pearson's correlation. */
  corr(first: string, second: string): Promise<number> {
    return ofPair(this.frame, callSite(), 'corr', [first, second]);
  }

  /** The sample covariance. */
  cov(first: string, second: string): Promise<number> {
    return ofPair(this.frame, callSite(), 'cov', [first, second]);
  }

  /** Counts each pair of values. */
  async crosstab(rows: string, columns: string): Promise<DataFrame> {
    return this.wrap(await crosstab(this.frame, callSite(), rows, columns));
  }

  /** For each column, the values in at least a share of the rows. */
  freqItems(columns: string[], support = 0.01): DataFrame {
    return this.wrap(frequentItems(this.frame, callSite(), columns, support));
  }

  /** Samples each value of a column at a rate of its own. */
  sampleBy(column: ColumnLike, fractions: Map<unknown, number>, seed?: number): DataFrame {
    const chances = Array.from(fractions, ([value, chance]): [Syntax, number] => [lit(value).syntax, chance]);
    return this.wrap(sampleBy(this.frame, callSite(), syntaxOf(column), chances, seed));
  }
}

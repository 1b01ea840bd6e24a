export const briefNumber = (value: number): string =>
  value.toLocaleString('en-US', {
    maximumSignificantDigits: 4,
    notation: Math.abs(value) >= 1e6 ? 'compact' : 'standard',
  });

export interface Extent {
  low: number;
  high: number;
}

export const extentOf = (values: readonly number[]): Extent => ({
  low: Math.min(...values),
  high: Math.max(...values),
});

/** Maps an extent onto pixels. A single value goes to the middle. */
export const linear =
  ({ low, high }: Extent, from: number, to: number) =>
  (value: number): number =>
    from + (to - from) * (high === low ? 0.5 : (value - low) / (high - low));

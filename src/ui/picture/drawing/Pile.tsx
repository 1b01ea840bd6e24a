import type { Size } from './geometry.ts';

const SHEETS = [6, 3];

/** The edges of the sheets that lie under a box, which is drawn over them. */
export function Pile({ width, height }: Size) {
  return SHEETS.map((offset) => (
    <rect key={offset} className="pile-sheet" x={offset} y={offset} width={width - 2 * offset} height={height} rx={9} />
  ));
}

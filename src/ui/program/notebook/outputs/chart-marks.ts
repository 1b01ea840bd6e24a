import * as Plot from '@observablehq/plot';
import { isNumeric, isTemporal, type DisplayedTable } from '../../../../notebook/table.ts';

export type ChartKind = 'bar' | 'line' | 'scatter' | 'histogram';

/** Columns by position. A histogram has no `y`. */
export interface Axes {
  x: number;
  y: number;
}

/** More would not leave room for their labels. */
export const MOST_BARS = 40;
const COLOUR = 'var(--accent)';

export function defaultAxes({ columns }: DisplayedTable, kind: ChartKind): Axes {
  const numeric = [...columns.keys()].filter((at) => isNumeric(columns[at]));
  const needsNumber = kind === 'scatter' || kind === 'histogram';
  const x = needsNumber ? (numeric.at(kind === 'histogram' ? -1 : 0) ?? 0) : 0;
  return { x, y: numeric.find((at) => at !== x) ?? numeric[0] ?? 0 };
}

function valuesOf({ columns, rows }: DisplayedTable, at: number): (string | number | Date | null)[] {
  const read = isNumeric(columns[at])
    ? Number
    : isTemporal(columns[at])
      ? (text: string) => new Date(`${text}Z`)
      : String;
  return rows.map((row) => (row[at] == null ? null : read(row[at])));
}

export function chartOptions(table: DisplayedTable, kind: ChartKind, axes: Axes): Plot.PlotOptions {
  const { columns, rows } = table;
  const [x, y] = [valuesOf(table, axes.x), valuesOf(table, axes.y)];
  const scales = { x: { label: columns[axes.x].name }, y: { label: columns[axes.y].name, grid: true } };
  switch (kind) {
    case 'bar': {
      // Bars lie flat, so that long names can be read. Rows with the same name add up.
      const names = rows.map((row) => row[axes.x] ?? 'NULL');
      const domain = [...new Set(names)].slice(0, MOST_BARS);
      const bars = Plot.barX(rows, Plot.groupY({ x: 'sum' }, { y: names, x: y, fill: COLOUR }));
      const marks = [Plot.axisY({ lineWidth: 10, textOverflow: 'ellipsis', label: null }), bars, Plot.ruleX([0])];
      return { x: scales.y, y: { domain }, marks, marginLeft: 130, marginTop: 4, height: 48 + 20 * domain.length };
    }
    case 'line':
      return { ...scales, marks: [Plot.lineY(rows, { x, y, sort: x, stroke: COLOUR, strokeWidth: 2 })] };
    case 'scatter':
      return { ...scales, inset: 8, marks: [Plot.dot(rows, { x, y, fill: COLOUR, fillOpacity: 0.7 })] };
    case 'histogram': {
      const bins = Plot.rectY(rows, { ...Plot.binX({ y: 'count' }, { x }), fill: COLOUR });
      return { x: scales.x, y: { label: 'rows', grid: true }, marks: [bins, Plot.ruleY([0])] };
    }
  }
}

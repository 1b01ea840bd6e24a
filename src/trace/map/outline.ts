// The map and the table of rounds in words, for screen readers and for pasting.
import { labels as words } from '../../messages/en/labels.ts';
import type { OutlineEntry } from '../diagram/outline.ts';
import type { Moment } from '../model/moment.ts';
import { formatFigure } from '../wording.ts';
import { labelRun, labelUnrun, sayLabel } from './box-labels.ts';
import { crossingsOf, sayCrossing } from './crossings.ts';
import type { StageRun } from './folding.ts';
import type { RoundTable } from './round-table.ts';
import type { StageGraph } from './stage-graph.ts';

const MOST_LINES = 12;

const leaf = (text: string): OutlineEntry => ({ text, children: [] });

/** Each box, with what it reads. */
export function outlineOfMap(graph: StageGraph, runs: readonly StageRun[], now: Moment): OutlineEntry[] {
  const crossings = crossingsOf(runs);
  const boxes = runs.map((run) => ({
    text: sayLabel(labelRun(graph, run, MOST_LINES, now)),
    children: crossings.filter(({ to }) => to === run).map((crossing) => leaf(sayCrossing(graph, crossing, now))),
  }));
  return graph.unrun.length > 0 ? [...boxes, leaf(sayLabel(labelUnrun(graph, MOST_LINES)))] : boxes;
}

export function outlineOfRounds({ loop, name, columns, rows }: RoundTable): OutlineEntry[] {
  const numbers = columns.map(({ round }) => loop.numbers[round]).join(', ');
  const children = rows.map(({ key, values }) =>
    leaf(`${key}: ${values.map((value) => (value === null ? words.noValue : formatFigure(value))).join(', ')}`),
  );
  return [{ text: words.afterRound(name, numbers), children }];
}

// The diagram in words, for screen readers and for pasting.
import type { Moment } from '../model/moment.ts';
import { groupBy } from '../tallies.ts';
import { formatCount, joinParts, plural, rddTitle, shorten } from '../wording.ts';
import { activityAt } from './activity.ts';
import { describeCard, type Cell } from './card.ts';
import { describeCell } from './cell-wording.ts';
import type { Diagram, DiagramNode } from './diagram.ts';
import { recordsInShuffle } from './flows.ts';
import { describeBox, describeFold } from './labels.ts';

const MOST_RECORDS = 20;

export interface OutlineEntry {
  text: string;
  children: OutlineEntry[];
}

function listRecords({ records, count }: Cell): string {
  const shown = records.slice(0, MOST_RECORDS);
  const more = (count ?? 0) - shown.length;
  return shown.length === 0 ? '' : `: ${shown.join(', ')}${more > 0 ? ` and ${formatCount(more)} more` : ''}`;
}

export function isDefinedBy(node: DiagramNode, now: Moment): boolean {
  return (node.kind === 'rdd' ? node.rdd : node.rdds[0]).at <= now;
}

/** Stages, their RDDs, and those RDDs' partitions. */
export function outlineOf(diagram: Diagram, now: Moment): OutlineEntry[] {
  const activity = activityAt(diagram.application, now);
  const titles = new Map(
    diagram.nodes.map((node) => [node.id, node.kind === 'rdd' ? rddTitle(node.rdd) : describeFold(node).title]),
  );
  const describeNode = (node: DiagramNode): OutlineEntry => {
    if (node.kind === 'fold')
      return { text: joinParts(titles.get(node.id), ...describeFold(node).details), children: [] };
    const { title, subtitle, badges, cells } = describeCard(diagram, node, now, activity);
    const inputs = diagram.links
      .filter((link) => link.to === node.id)
      .map(({ from, input }) => {
        if (input.shuffle === null) return `from ${titles.get(from)}${input.isBroadcast ? ' by a broadcast' : ''}`;
        const records = recordsInShuffle(diagram.application, input.shuffle, now);
        return `from ${titles.get(from)} by a shuffle${records === null ? '' : ` of ${plural(records, 'record')}`}`;
      });
    return {
      text: joinParts(
        title,
        subtitle,
        node.rdd.columns !== undefined && `columns ${shorten(node.rdd.columns.join(', '), 200)}`,
        ...inputs,
        ...badges.map((badge) => badge.text),
      ),
      children: cells.map((cell) => ({ text: describeCell(cell) + listRecords(cell), children: [] })),
    };
  };
  const defined = diagram.nodes.filter((node) => isDefinedBy(node, now));
  return [...groupBy(defined, (node) => node.box ?? node.id)].flatMap(([id, nodes]) => {
    const box = diagram.boxes.find((own) => own.id === id);
    const label = box && describeBox(diagram, box, now);
    const children = nodes.map(describeNode);
    return label && label.state !== 'future'
      ? [{ text: joinParts(label.title, ...label.details), children }]
      : children;
  });
}

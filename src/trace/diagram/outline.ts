// The diagram in words, for screen readers and for pasting.
import { common } from '../../messages/en/common.ts';
import { labels as words } from '../../messages/en/labels.ts';
import type { Moment } from '../model/moment.ts';
import { groupBy } from '../tallies.ts';
import { joinParts, rddTitle } from '../wording.ts';
import { activityAt } from './activity.ts';
import { describeCard, type PartitionCard } from './card.ts';
import { describeCell } from './cell-wording.ts';
import { isDefinedBy, type Diagram, type DiagramNode } from './diagram.ts';
import { recordsInShuffle } from './flows.ts';
import { describeStage } from './labels.ts';
import { chooseSlots } from './slots.ts';

const MOST_RECORDS = 20;
const MOST_PARTITIONS = 16;

export interface OutlineEntry {
  text: string;
  children: OutlineEntry[];
}

function listRecords({ records, count }: PartitionCard): string {
  const shown = records.slice(0, MOST_RECORDS);
  const more = (count ?? 0) - shown.length;
  return shown.length === 0 ? '' : `: ${shown.join(', ')}${more > 0 ? ` ${common.andMore(more)}` : ''}`;
}

const titleOf = (node: DiagramNode): string => (node.kind === 'rdd' ? rddTitle(node.rdd) : words.moreRDDs(node.count));

/** Stages, their RDDs, and those RDDs' partitions. */
export function outlineOf(diagram: Diagram, now: Moment): OutlineEntry[] {
  const activity = activityAt(diagram.application, now);
  const titles = new Map(diagram.nodes.map((node) => [node.id, titleOf(node)]));
  const describeNode = (node: DiagramNode): OutlineEntry => {
    if (node.kind === 'fold') return { text: titleOf(node), children: [] };
    const slots = chooseSlots(node.rdd, MOST_PARTITIONS);
    const { title, subtitle, badges, cells } = describeCard(diagram, node, slots, now, activity);
    const inputs = diagram.links
      .filter((link) => link.to === node.id)
      .map(({ from, input }) => {
        const parent = titles.get(from)!;
        if (input.shuffle === null) return input.isBroadcast ? words.fromBroadcast(parent) : words.from(parent);
        return words.fromShuffle(parent, recordsInShuffle(diagram.application, input.shuffle, now));
      });
    return {
      text: joinParts(
        title,
        subtitle,
        node.rdd.columns !== undefined && words.columns(node.rdd.columns.join(', ')),
        ...inputs,
        ...badges.map((badge) => badge.text),
      ),
      children: cells.map((cell) => ({ text: describeCell(cell) + listRecords(cell), children: [] })),
    };
  };
  const defined = diagram.nodes.filter((node) => isDefinedBy(node, now));
  return [...groupBy(defined, (node) => node.box ?? node.id)].flatMap(([id, nodes]) => {
    const labels = (diagram.boxes.find((own) => own.id === id)?.stages ?? [])
      .map((stage) => describeStage(stage, now))
      .flatMap(({ title, details, state }) => (state === 'future' ? [] : joinParts(title, ...details)));
    const children = nodes.map(describeNode);
    return labels.length > 0 ? [{ text: labels.join('; '), children }] : children;
  });
}

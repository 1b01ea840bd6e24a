import { subtitleOf } from '../../../trace/diagram/card.ts';
import type { Diagram, DiagramNode, Link } from '../../../trace/diagram/diagram.ts';
import { describeFold } from '../../../trace/diagram/labels.ts';
import { fullest } from '../../../trace/diagram/partition-state.ts';
import { rowTableOf } from '../../../trace/diagram/row-table.ts';
import { partitionsPerSlot, slotCount } from '../../../trace/diagram/slots.ts';
import { isComputation } from '../../../trace/fold-jobs.ts';
import type { Rdd } from '../../../trace/model/program.ts';
import { maxOf, sumOf } from '../../../trace/tallies.ts';
import { compactCount, rddTitle } from '../../../trace/wording.ts';
import { SIZE, textWidth } from './metrics.ts';

/** With more partitions than this, each is one line with a size bar. */
const MOST_SLOTS_WITH_RECORDS = 8;
/** A partition bigger than this shows a size bar and only its first few records. */
export const BIG_PARTITION = 40;
const ROWS_OF_BIG_PARTITION = 3;
export const MOST_ROWS = 12;
const WIDEST_RECORD = { roomy: 240, tight: 120, tightTable: 180 };
const WIDEST_TITLE = 190;

/** The room that a node would like, for the whole log, so that it keeps its size through a replay. */
export interface NodeSize {
  id: string;
  box: string | null;
  width: number;
  /** Its width with long records cut short, for a picture that is too wide. */
  tightWidth: number;
  /** Null for a fold. */
  slots: number | null;
  rows: number;
  /** The most records in one slot. */
  largest: number;
  /** Whether its records are rows, under the names of their columns. */
  isTable?: boolean;
}

export function sizeOf(node: DiagramNode, showRecords: boolean): NodeSize {
  const { id, box } = node;
  if (node.kind === 'fold') {
    // Wide enough for any round, so that choosing another moves nothing.
    const width = Math.max(96, textWidth(describeFold(node).title.replaceAll(/\d/g, '0'), 'heading') + 28);
    return { id, box, width, tightWidth: width, slots: null, rows: 0, largest: 0 };
  }
  const { rdd } = node;
  const slots = slotCount(rdd);
  const perSlot = partitionsPerSlot(rdd);
  const totals = new Map<number, number>();
  const samples: string[] = [];
  const withRecords = showRecords && slots <= MOST_SLOTS_WITH_RECORDS && perSlot === 1;
  for (const [partition, visits] of rdd.visits) {
    const visit = fullest(visits);
    const slot = Math.floor(partition / perSlot);
    totals.set(slot, (totals.get(slot) ?? 0) + (visit?.count ?? 0));
    if (withRecords && slot < slots) samples.push(...(visit?.records.slice(0, MOST_ROWS) ?? []));
  }
  const largest = maxOf(totals.values(), (total) => total);
  const rows =
    samples.length === 0 ? 0 : Math.min(largest, largest > BIG_PARTITION ? ROWS_OF_BIG_PARTITION : MOST_ROWS);
  const table = samples.length > 0 ? rowTableOf(rdd) : null;
  const longest = maxOf(table ? [table.header, ...samples.map(table.align)] : samples, (text) =>
    textWidth(text, 'record'),
  );
  const heading = Math.min(
    WIDEST_TITLE,
    // An operator's subtitle is a whole expression, which takes what room there is.
    Math.max(
      textWidth(rddTitle(rdd), 'title'),
      rdd.columns && rdd.name === null ? 0 : textWidth(subtitleOf(rdd), 'small'),
    ),
  );
  const widthFor = (widestRecord: number) => {
    const cell =
      Math.max(Math.min(widestRecord, longest), cellHeaderWidth(rdd, largest)) + SIZE.cellIndent + SIZE.cellMargin;
    return Math.max(cell, heading + 8, badgesWidth(rdd)) + 2 * SIZE.cardPadding;
  };
  return {
    id,
    box,
    width: widthFor(WIDEST_RECORD.roomy),
    tightWidth: widthFor(table ? WIDEST_RECORD.tightTable : WIDEST_RECORD.tight),
    slots,
    rows,
    largest,
    isTable: table !== null,
  };
}

function cellHeaderWidth(rdd: Rdd, largest: number): number {
  const last = Math.max(0, (rdd.partitions ?? 0) - 1);
  const name = partitionsPerSlot(rdd) > 1 ? `P${last}–${last}` : `P${last} E0`;
  const stored = rdd.persistence.length > 0 || rdd.checkpointedAt !== null;
  const note = stored || isRecomputed(rdd) ? 'cache hit · ' : '';
  return Math.max(
    78,
    textWidth(name, 'badge') + 10 + textWidth(note + compactCount(largest).replaceAll(/\d/g, '0'), 'badge'),
  );
}

export function badgeWidth(text: string): number {
  return textWidth(text, 'badge') + 2 * SIZE.badgePadding;
}

function isRecomputed(rdd: Rdd): boolean {
  return [...rdd.visits.values()].some((visits) => visits.filter(isComputation).length > 1);
}

function badgesWidth(rdd: Rdd): number {
  const texts = [
    rdd.partitioner?.label.slice(0, 20),
    rdd.persistence.length > 0 && 'to cache',
    rdd.checkpointedAt !== null && 'checkpoint',
    isRecomputed(rdd) && 'computed 0×',
  ];
  return sumOf(texts, (text) => (text ? badgeWidth(text) + SIZE.badgeGap : 0)) - SIZE.badgeGap;
}

export function gapFor({ links }: Diagram, { id, from, to, input }: Link): number {
  if (input.shuffle !== null || input.isBroadcast) return SIZE.shuffleGap;
  const branches = links.some((other) => other.id !== id && (other.from === from || other.to === to));
  return branches || input.hops.some((hop) => hop && hop.kind !== 'same') ? SIZE.bendGap : SIZE.laneGap;
}

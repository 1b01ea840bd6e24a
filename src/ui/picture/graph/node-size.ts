// The room that a card needs, for the whole log, so that it keeps its size through a replay.
import { labels as words } from '../../../messages/en/labels.ts';
import { subtitleOf } from '../../../trace/diagram/card.ts';
import type { Diagram, DiagramNode, Link } from '../../../trace/diagram/diagram.ts';
import { fullest } from '../../../trace/diagram/partition-state.ts';
import { isComputation } from '../../../trace/fold-jobs.ts';
import type { Rdd, Visit } from '../../../trace/model/program.ts';
import { maxOf, sumOf } from '../../../trace/tallies.ts';
import { compactCount, rddTitle } from '../../../trace/wording.ts';
import { tagsWidth } from '../drawing/Drawing.tsx';
import { textWidth } from '../drawing/text.ts';
import { linesIn, rowOf, sheetMaker, sheetWidth, type Sheet } from './sheet.ts';
import { AROUND_RECORDS, SIZE } from './sizes.ts';

/** A partition bigger than this shows a size bar and only its first few records. */
export const BIG_PARTITION = 40;
const MOST_RECORDS = { small: 12, big: 4 };
const MEASURED_PARTITIONS = 8;
const SUBTITLE_SHARE = 0.6;

export interface NodeSize {
  node: DiagramNode;
  width: number;
  /** Null for a card that shows no records. */
  sheet: Sheet | null;
  /** The lines that a partition needs for its first record, and for all that are worth showing. */
  lines: { first: number; all: number };
  /** The most records in one partition. */
  largest: number;
}

export interface Sizer {
  /** With its records in at most about this width. */
  open(room: number): NodeSize;
  closed: NodeSize;
}

const NO_RECORDS = { sheet: null, lines: { first: 0, all: 0 } };

export function sizerOf(node: DiagramNode): Sizer {
  if (node.kind === 'fold') {
    const closed = { node, width: SIZE.fold.width, largest: 0, ...NO_RECORDS };
    return { open: () => closed, closed };
  }
  const { rdd } = node;
  const visits = [...rdd.visits.values()].flatMap((own) => fullest(own) ?? []);
  const largest = maxOf(visits, ({ count }) => count ?? 0);
  const samples = visits
    .filter(({ records }) => records.length > 0)
    .sort((a, b) => a.partition - b.partition)
    .slice(0, MEASURED_PARTITIONS)
    .map(({ records }) => records.slice(0, largest > BIG_PARTITION ? MOST_RECORDS.big : MOST_RECORDS.small));
  const narrowest = Math.max(
    cellHeaderWidth(rdd, visits, largest) + AROUND_RECORDS,
    textWidth(rddTitle(rdd), 'title') + 4 * SIZE.cardPadding,
    badgesWidth(rdd) + SIZE.cardPadding,
  );
  const closed = { node, width: Math.ceil(narrowest), largest, ...NO_RECORDS };
  const makeSheet = samples.length > 0 ? sheetMaker(rdd.columns, samples.flat()) : null;
  const subtitle = textWidth(subtitleOf(rdd), 'small') + 4 * SIZE.cardPadding;

  function open(room: number): NodeSize {
    const least = Math.ceil(Math.max(narrowest, subtitle <= room * SUBTITLE_SHARE ? subtitle : 0));
    if (!makeSheet) return { ...closed, width: least };
    const sheet = makeSheet(Math.max(room, least - AROUND_RECORDS));
    const heights = samples.map((records) => records.map((record) => linesIn(rowOf(sheet, record))));
    const lines = {
      first: maxOf(heights, ([first]) => first),
      all: maxOf(heights, (own) => sumOf(own, (each) => each)),
    };
    return { node, width: Math.max(least, sheetWidth(sheet.widths) + AROUND_RECORDS), sheet, lines, largest };
  }
  return { open, closed };
}

function cellHeaderWidth(rdd: Rdd, visits: readonly Visit[], largest: number): number {
  const stored = rdd.persistence.length > 0 || rdd.checkpointedAt !== null;
  const note = stored ? `${words.cacheHit} · ` : isRecomputed(rdd) ? `${words.nthTime(2)} · ` : '';
  const count = compactCount(largest) + (visits.every(({ complete }) => complete) ? '' : '+');
  const figure = visits.some((visit) => visit.count !== null) ? count : '000 ms';
  return textWidth(`P${rdd.partitions ?? 0} E0  ${note}${figure}`.replaceAll(/\d/g, '0'), 'strong');
}

function isRecomputed(rdd: Rdd): boolean {
  return [...rdd.visits.values()].some((visits) => visits.filter(isComputation).length > 1);
}

function badgesWidth(rdd: Rdd): number {
  const texts = [
    rdd.partitioner?.label.slice(0, 20),
    rdd.persistence.length > 0 && words.toCache,
    rdd.checkpointedAt !== null && words.checkpoint,
    isRecomputed(rdd) && words.recomputed(0),
  ];
  return tagsWidth(texts.flatMap((text) => text || []));
}

export function gapFor({ links }: Diagram, { id, from, to, input }: Link): number {
  if (input.isBroadcast) return SIZE.shuffleGap + SIZE.laneGap;
  if (input.shuffle !== null) return SIZE.shuffleGap;
  const branches = links.some((other) => other.id !== id && (other.from === from || other.to === to));
  return branches || input.hops.some((hop) => hop && hop.kind !== 'same') ? SIZE.bendGap : SIZE.laneGap;
}

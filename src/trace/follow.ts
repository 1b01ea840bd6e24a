import type { RecordId } from '../engine/events/records.ts';
import { hasTrait } from '../engine/events/traits.ts';
import { following as words } from '../messages/en/following.ts';
import { isClosingLimit } from './diagram/drawn-rdds.ts';
import type { TracedApplication } from './model/application.ts';
import type { Moment } from './model/moment.ts';
import type { Rdd } from './model/program.ts';
import { placementOf } from './placement.ts';
import { groupBy } from './tallies.ts';
import { recordKey, RecordLineage } from './record-lineage.ts';
import { formatList, rddTitle, shorten, titleOf } from './wording.ts';

/** Everything that a record came from and became. */
export interface Following {
  text: string;
  /** By RDD, the record itself included. */
  records: Map<number, RecordId[]>;
  /** The sentences that tell its story, and those that say what the trace cannot know. */
  story: string[];
  limits: string[];
}

export function followRecord(application: TracedApplication, start: RecordId, now: Moment): Following | null {
  const lineage = new RecordLineage(application, now);
  const text = lineage.textOf(start);
  if (text === undefined) return null;
  const up = lineage.ancestors(start);
  const down = lineage.descendants(start);
  const records = groupBy([start, ...up.records, ...down.records], (record) => record.rdd);
  const story = [
    origin(application, lineage, start, up.records),
    placementOf({ application, lineage, now }, start, up.records, down.records),
    fate(application, lineage, start, down.records),
  ];
  const limits = [
    sampleLimit(application, lineage, [start, ...up.records], [start, ...down.records]),
    opaqueLimit(application, records),
    (up.cutShort || down.cutShort) && words.tooLong,
  ];
  return {
    text,
    records,
    story: story.filter((part) => part !== false),
    limits: limits.filter((part) => part !== false),
  };
}

function quote(lineage: RecordLineage, record: RecordId): string {
  return shorten(lineage.textOf(record) ?? words.aRecord, 40);
}

/** The records of the user's own RDDs, by RDD. */
function userRecords(application: TracedApplication, records: RecordId[]): [Rdd, RecordId[]][] {
  return [...groupBy(records, (record) => record.rdd)].flatMap(([id, own]): [Rdd, RecordId[]][] => {
    const rdd = application.rdds.get(id);
    return rdd?.role === 'result' ? [[rdd, own]] : [];
  });
}

function describeGroup(lineage: RecordLineage, [rdd, records]: [Rdd, RecordId[]]): string {
  if (records.length === 1) return words.recordIn(quote(lineage, records[0]), rddTitle(rdd));
  const partitions = new Set(records.map((record) => record.partition)).size;
  return words.recordsIn(records.length, partitions, rddTitle(rdd));
}

function origin(
  application: TracedApplication,
  lineage: RecordLineage,
  start: RecordId,
  ancestors: RecordId[],
): string | false {
  const groups = userRecords(application, ancestors);
  const sources = groups.filter(
    ([rdd]) => !groups.some(([other]) => other !== rdd && isAbove(application, other, rdd)),
  );
  if (sources.length > 0) return words.cameFrom(formatList(sources.map((group) => describeGroup(lineage, group))));
  return ancestors.length === 0 && words.startsIn(start.partition, titleOf(application, start.rdd));
}

/** Whether one of the user's RDDs feeds another directly, through nothing but the insides of a call. */
function isAbove(application: TracedApplication, parent: Rdd, child: Rdd): boolean {
  const queue = new Set([child]);
  for (const rdd of queue) {
    if (rdd.broadcastFrom === parent.id) return true;
    for (const dependency of rdd.parents) {
      const next = application.rdds.get(dependency.rdd);
      if (next === parent) return true;
      if (next && next.role !== 'result') queue.add(next);
    }
  }
  return false;
}

function fate(
  application: TracedApplication,
  lineage: RecordLineage,
  start: RecordId,
  descendants: RecordId[],
): string | false {
  const last = userRecords(application, descendants)
    .filter(([rdd]) => !isClosingLimit(rdd))
    .sort(([a], [b]) => a.id - b.id)
    .at(-1);
  const ends = last?.[1] ?? [start];
  const dropper = lineage
    .readersOf(ends[0].rdd)
    .find((child) => sawEverything(lineage, child) && !descendants.some((record) => record.rdd === child.id));
  const became = last && words.became(describeGroup(lineage, last));
  const dropped = dropper && words.dropped(dropper.operation, Boolean(last));
  return [became, dropped].filter(Boolean).join(' ') || false;
}

/** Whether every record of an RDD is in the trace, so that one which is absent was really dropped. */
function sawEverything(lineage: RecordLineage, rdd: Rdd): boolean {
  if (hasTrait(rdd, 'opaque') || rdd.role !== 'result' || rdd.visits.size !== rdd.partitions) return false;
  return [...rdd.visits.keys()].every((partition) => {
    const visit = lineage.computation(rdd.id, partition);
    return visit?.complete && visit.records.length === visit.count;
  });
}

/** Going up, a link may lead out of a sample; going down, a child may lie outside one. */
function sampleLimit(
  application: TracedApplication,
  lineage: RecordLineage,
  up: RecordId[],
  down: RecordId[],
): string | false {
  const read = new Set(up.flatMap(({ rdd }) => application.rdds.get(rdd)?.parents.map((parent) => parent.rdd) ?? []));
  const fed = new Set(down.flatMap(({ rdd }) => application.rdds.get(rdd)?.children ?? []));
  for (const id of [...read, ...fed]) {
    for (const partition of application.rdds.get(id)?.visits.keys() ?? []) {
      const visit = lineage.computation(id, partition);
      if (!visit?.count || visit.count <= visit.records.length) continue;

      return words.mayBeMore(visit.records.length, visit.count, partition, titleOf(application, id));
    }
  }
  return false;
}

function opaqueLimit(application: TracedApplication, records: Map<number, RecordId[]>): string | false {
  const near = [...records.keys()].flatMap((id) => [id, ...(application.rdds.get(id)?.children ?? [])]);
  const opaque = near
    .map((id) => application.rdds.get(id))
    .find((rdd) => rdd && hasTrait(rdd, 'opaque') && rdd.visits.size > 0);
  if (!opaque) return false;
  return words.opaque(opaque.operation);
}

/** The pairs of partitions, parent's first, between which followed records pass from one drawn RDD to the next. */
export function followedHops(
  lineage: RecordLineage,
  following: Following,
  parent: number,
  child: number,
): [number, number][] {
  const sources = new Set(following.records.get(parent)?.map(recordKey));
  if (sources.size === 0) return [];
  return (following.records.get(child) ?? []).flatMap((record) =>
    lineage
      .ancestorsIn(record, parent)
      .filter((source) => sources.has(recordKey(source)))
      .map((source): [number, number] => [source.partition, record.partition]),
  );
}

import type { RecordId } from '../engine/events/records.ts';
import type { PartitionerInfo } from '../engine/events/schema.ts';
import { hasTrait } from '../engine/events/traits.ts';
import { isClosingLimit } from './diagram/drawn-rdds.ts';
import type { Application } from './model/application.ts';
import type { Moment } from './model/moment.ts';
import type { Rdd } from './model/program.ts';
import { appendTo, groupBy } from './tallies.ts';
import { recordKey, RecordLineage } from './record-lineage.ts';
import { formatCount, plural, rddTitle, shorten, titleOf } from './wording.ts';

/** Everything that a record came from and became. */
export interface Following {
  text: string;
  /** By RDD, the record itself included. */
  records: Map<number, RecordId[]>;
  /** The sentences that tell its story, and those that say what the trace cannot know. */
  story: string[];
  limits: string[];
}

export function followRecord(application: Application, start: RecordId, now: Moment): Following | null {
  const lineage = new RecordLineage(application, now);
  const text = lineage.textOf(start);
  if (text === undefined) return null;
  const up = lineage.ancestors(start);
  const down = lineage.descendants(start);
  const records = groupBy([start, ...up.records, ...down.records], (record) => record.rdd);
  const story = [
    origin(application, lineage, start, up.records),
    routing(application, lineage, start, up.records, down.records, now),
    fate(application, lineage, start, down.records),
  ];
  const limits = [
    sampleLimit(application, lineage, [start, ...up.records], [start, ...down.records]),
    opaqueLimit(application, records),
    (up.cutShort || down.cutShort) && 'Its lineage is too long to show whole.',
  ];
  return {
    text,
    records,
    story: story.filter((part) => part !== false),
    limits: limits.filter((part) => part !== false),
  };
}

function quote(lineage: RecordLineage, record: RecordId): string {
  return shorten(lineage.textOf(record) ?? 'a record', 40);
}

/** The records of the user's own RDDs, by RDD. */
function userRecords(application: Application, records: RecordId[]): [Rdd, RecordId[]][] {
  return [...groupBy(records, (record) => record.rdd)].flatMap(([id, own]): [Rdd, RecordId[]][] => {
    const rdd = application.rdds.get(id);
    return rdd?.role === 'result' ? [[rdd, own]] : [];
  });
}

function describeGroup(lineage: RecordLineage, [rdd, records]: [Rdd, RecordId[]]): string {
  if (records.length === 1) return `${quote(lineage, records[0])} in ${rddTitle(rdd)}`;
  const partitions = new Set(records.map((record) => record.partition)).size;
  return `${plural(records.length, 'record')} in ${plural(partitions, 'partition')} of ${rddTitle(rdd)}`;
}

function origin(
  application: Application,
  lineage: RecordLineage,
  start: RecordId,
  ancestors: RecordId[],
): string | false {
  const groups = userRecords(application, ancestors);
  const sources = groups.filter(
    ([rdd]) => !groups.some(([other]) => other !== rdd && isAbove(application, other, rdd)),
  );
  if (sources.length > 0)
    return `It came from ${sources
      .slice(0, 2)
      .map((group) => describeGroup(lineage, group))
      .join(' and ')}.`;
  return ancestors.length === 0 && `It starts in partition ${start.partition} of ${titleOf(application, start.rdd)}.`;
}

/** Whether one of the user's RDDs feeds another directly, through nothing but the insides of a call. */
function isAbove(application: Application, parent: Rdd, child: Rdd): boolean {
  const queue = new Set([child]);
  for (const rdd of queue) {
    for (const dependency of rdd.parents) {
      const next = application.rdds.get(dependency.rdd);
      if (next === parent) return true;
      if (next && next.role !== 'result') queue.add(next);
    }
  }
  return false;
}

/** Why the nearest shuffle, behind the record or else ahead of it, chose the partition that it did. */
function routing(
  application: Application,
  lineage: RecordLineage,
  start: RecordId,
  up: RecordId[],
  down: RecordId[],
  now: Moment,
): string | false {
  const involved = new Set([start, ...up].map((record) => record.rdd));
  const written = new Map<number, number[]>();
  for (const { id, writer } of application.shuffles.values()) appendTo(written, writer, id);
  const candidates = [
    ...up.map((record) => ({ record, behind: true })),
    ...[start, ...down].map((record) => ({ record, behind: false })),
  ];
  for (const { record, behind } of candidates) {
    for (const id of written.get(record.rdd) ?? []) {
      const shuffle = application.shuffles.get(id);
      if (!shuffle || (behind && !involved.has(shuffle.reader))) continue;
      const routes = shuffle.outputs.get(record.partition)?.findLast(({ at, write }) => at <= now && write)
        ?.write?.routes;
      const target = routes?.partitions[record.index];
      const reader = application.rdds.get(shuffle.reader);
      if (!routes || target === undefined || !reader) continue;
      if (hasTrait(reader, 'dealing')) {
        return `${reader.operation} dealt it to partition ${target}, whatever its value.`;
      }
      const key = shorten(routes.keys[record.index] ?? quote(lineage, record), 30);
      return routeReason(reader.partitioner, key, routes.hashes[record.index], target) + mergeNote(reader, target);
    }
  }
  return false;
}

/** An adaptive query reads several of a shuffle's partitions as one. */
function mergeNote({ mappings: [mapping] }: Rdd, target: number): string {
  const merged = mapping?.kind === 'groups' ? mapping.groups.findIndex((group) => group.includes(target)) : -1;
  return merged < 0 ? '' : ` Small partitions are then merged, which puts it in P${merged}.`;
}

function routeReason(
  partitioner: PartitionerInfo | null,
  key: string,
  hash: string | undefined,
  target: number,
): string {
  if (partitioner?.kind === 'hash') {
    const sum = [`hash(${key})`, ...(hash ? [shorten(hash, 24)] : [])].map(
      (term) => `${term} % ${partitioner.partitions}`,
    );
    return `${sum.join(' = ')} = ${target}, so the shuffle sends it to partition ${target}.`;
  }
  const bounds = partitioner?.kind === 'range' && partitioner.bounds;
  if (!partitioner || !bounds) return `The partitioner sends the key ${key} to partition ${target}.`;
  const range = partitioner.descending ? bounds.length - target : target;
  const [above, upTo] = [bounds[range - 1], bounds[range]].map((bound) => bound && shorten(bound, 30));
  const limits = [above !== undefined && `above ${above}`, upTo !== undefined && `at most ${upTo}`].filter(Boolean);
  return `The key ${key} is ${limits.join(' and ') || 'in the only range'}, so the shuffle sends it to partition ${target}.`;
}

function fate(
  application: Application,
  lineage: RecordLineage,
  start: RecordId,
  descendants: RecordId[],
): string | false {
  const last = userRecords(application, descendants)
    .filter(([rdd]) => !isClosingLimit(rdd))
    .sort(([a], [b]) => a.id - b.id)
    .at(-1);
  const ends = last?.[1] ?? [start];
  const dropper = application.rdds
    .get(ends[0].rdd)
    ?.children.map((id) => application.rdds.get(id))
    .find((child) => child && sawEverything(lineage, child) && !descendants.some((record) => record.rdd === child.id));
  const became = last && `It became ${describeGroup(lineage, last)}.`;
  const dropped = dropper && `${last ? 'Then ' : ''}${dropper.operation} made nothing from it.`;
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
  application: Application,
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
      const traced = `${formatCount(visit.records.length)} of the ${plural(visit.count, 'record')}`;
      return `There may be more: only ${traced} in partition ${partition} of ${titleOf(application, id)} are traced.`;
    }
  }
  return false;
}

function opaqueLimit(application: Application, records: Map<number, RecordId[]>): string | false {
  const near = [...records.keys()].flatMap((id) => [id, ...(application.rdds.get(id)?.children ?? [])]);
  const opaque = near
    .map((id) => application.rdds.get(id))
    .find((rdd) => rdd && hasTrait(rdd, 'opaque') && rdd.visits.size > 0);
  if (!opaque) return false;
  return `${opaque.operation} sees a whole partition, so each of its outputs is linked to the records it had just read.`;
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

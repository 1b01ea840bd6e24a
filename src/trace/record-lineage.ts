import { sampledRecords, type RecordId, type RecordPart } from '../engine/events/records.ts';
import { hasTrait } from '../engine/events/traits.ts';
import { fullest } from './diagram/partition-state.ts';
import type { TracedApplication } from './model/application.ts';
import type { Moment } from './model/moment.ts';
import type { Rdd, Visit } from './model/program.ts';
import { appendTo, groupBy } from './tallies.ts';

/** A walk stops here, which bounds a loop in which everything comes from everything. */
const LONGEST_WALK = 20_000;

export function recordKey({ rdd, partition, index }: RecordId): string {
  return `${rdd}:${partition}:${index}`;
}

export interface Walk {
  /** Nearest first, without the start. */
  records: RecordId[];
  cutShort: boolean;
}

interface Link {
  parent: RecordPart;
  child: RecordPart;
}

/** The links between sampled records, as of a moment. Each partition's are unpacked when first needed. */
export class RecordLineage {
  private readonly application: TracedApplication;
  private readonly now: Moment;
  private readonly parents = new Map<Visit, RecordPart[][]>();
  private readonly children = new Map<number, Map<string, Link[]>>();
  private broadcastJoins: Map<number | undefined, Rdd[]> | undefined;

  constructor(application: TracedApplication, now: Moment) {
    this.application = application;
    this.now = now;
  }

  /** The pass that computed a partition; a cache hit has no links of its own. */
  computation(rdd: number, partition: number): Visit | undefined {
    const visits =
      this.application.rdds
        .get(rdd)
        ?.visits.get(partition)
        ?.filter(({ at }) => at <= this.now) ?? [];
    return fullest(visits.filter((visit) => visit.source === 'computed')) ?? fullest(visits);
  }

  /** Undefined for a record beyond its partition's sample. */
  textOf({ rdd, partition, index }: RecordId): string | undefined {
    return this.computation(rdd, partition)?.records[index];
  }

  parentsOf({ rdd, partition, index, pick }: RecordPart): RecordPart[] {
    const visit = this.computation(rdd, partition);
    if (!visit) return [];
    const parents = this.parents.get(visit) ?? sampledRecords(visit).map((record) => record.parents);
    this.parents.set(visit, parents);
    const all = parents[index] ?? [];
    return pick === undefined ? all : all.slice(pick, pick + 1);
  }

  childrenOf(record: RecordPart): RecordPart[] {
    const children = this.children.get(record.rdd) ?? this.indexChildren(record.rdd);
    const takesIt = ({ parent: { pick } }: Link) =>
      pick === undefined || record.pick === undefined || pick === record.pick;
    return (children.get(recordKey(record)) ?? []).filter(takesIt).map(({ child }) => child);
  }

  ancestors(start: RecordId): Walk {
    return walk(start, (record) => this.parentsOf(record));
  }

  descendants(start: RecordId): Walk {
    return walk(start, (record) => this.childrenOf(record));
  }

  /** A record's nearest ancestors in one RDD, looking through the few RDDs that a call hides. */
  ancestorsIn(record: RecordId, rdd: number): RecordId[] {
    const between = (own: RecordId) =>
      own.rdd > rdd && (own === record || this.application.rdds.get(own.rdd)?.role === 'step');
    return walk(record, (own) => (between(own) ? this.parentsOf(own) : [])).records.filter((own) => own.rdd === rdd);
  }

  /** Its children, and the joins that its rows were broadcast to. */
  readersOf(parent: number): Rdd[] {
    const { rdds } = this.application;
    this.broadcastJoins ??= groupBy(rdds.values(), (rdd) => rdd.broadcastFrom);
    const children = rdds.get(parent)?.children.flatMap((id) => rdds.get(id) ?? []) ?? [];
    return [...new Set([...children, ...(this.broadcastJoins.get(parent) ?? [])])];
  }

  private indexChildren(rdd: number): Map<string, Link[]> {
    const index = new Map<string, Link[]>();
    for (const reader of this.readersOf(rdd)) {
      const isPacking = hasTrait(reader, 'packing');
      for (const partition of reader.visits.keys()) {
        const visit = this.computation(reader.id, partition);
        for (const { id, parents } of visit ? sampledRecords(visit) : []) {
          parents.forEach((parent, pick) => {
            if (parent.rdd === rdd)
              appendTo(index, recordKey(parent), { parent, child: isPacking ? { ...id, pick } : id });
          });
        }
      }
    }
    this.children.set(rdd, index);
    return index;
  }
}

/** Each part of a packed record leads somewhere else, so it is walked apart, though the record is listed once. */
function walk(start: RecordId, next: (record: RecordPart) => RecordPart[]): Walk {
  const partKey = (part: RecordPart) => `${recordKey(part)}:${part.pick}`;
  const seen = new Set([partKey(start)]);
  const queue: RecordPart[] = [start];
  for (const record of queue) {
    if (queue.length > LONGEST_WALK) break;
    for (const neighbour of next(record)) {
      const key = partKey(neighbour);
      if (!seen.has(key)) queue.push(neighbour);
      seen.add(key);
    }
  }
  const records = new Map(
    queue.map(({ rdd, partition, index }) => ({ rdd, partition, index })).map((id) => [recordKey(id), id]),
  );
  return { records: [...records.values()].slice(1), cutShort: queue.length > LONGEST_WALK };
}

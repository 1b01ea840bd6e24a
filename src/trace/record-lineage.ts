import { sampledRecords, type RecordId } from '../engine/events/records.ts';
import { fullest } from './diagram/partition-state.ts';
import type { Application } from './model/application.ts';
import type { Moment } from './model/moment.ts';
import type { Visit } from './model/program.ts';
import { appendTo } from './tallies.ts';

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

/** The links between sampled records, as of a moment. Each partition's are unpacked when first needed. */
export class RecordLineage {
  private readonly application: Application;
  private readonly now: Moment;
  private readonly parents = new Map<Visit, RecordId[][]>();
  private readonly children = new Map<number, Map<string, RecordId[]>>();

  constructor(application: Application, now: Moment) {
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

  parentsOf({ rdd, partition, index }: RecordId): RecordId[] {
    const visit = this.computation(rdd, partition);
    if (!visit) return [];
    const parents = this.parents.get(visit) ?? sampledRecords(visit).map((record) => record.parents);
    this.parents.set(visit, parents);
    return parents[index] ?? [];
  }

  childrenOf(record: RecordId): RecordId[] {
    const children = this.children.get(record.rdd) ?? this.indexChildren(record.rdd);
    return children.get(recordKey(record)) ?? [];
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

  private indexChildren(parent: number): Map<string, RecordId[]> {
    const index = new Map<string, RecordId[]>();
    for (const rdd of this.application.rdds.get(parent)?.children ?? []) {
      for (const partition of this.application.rdds.get(rdd)?.visits.keys() ?? []) {
        const visit = this.computation(rdd, partition);
        for (const { id, parents } of visit ? sampledRecords(visit) : []) {
          for (const own of parents) if (own.rdd === parent) appendTo(index, recordKey(own), id);
        }
      }
    }
    this.children.set(parent, index);
    return index;
  }
}

function walk(start: RecordId, next: (record: RecordId) => RecordId[]): Walk {
  const seen = new Set([recordKey(start)]);
  const queue = [start];
  for (const record of queue) {
    if (queue.length > LONGEST_WALK) break;
    for (const neighbour of next(record)) {
      const key = recordKey(neighbour);
      if (!seen.has(key)) queue.push(neighbour);
      seen.add(key);
    }
  }
  return { records: queue.slice(1), cutShort: queue.length > LONGEST_WALK };
}

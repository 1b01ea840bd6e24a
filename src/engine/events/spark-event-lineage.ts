import type { EngineEvent, RddInfo, Site, StageInfo } from './schema.ts';
import { PROGRAM_ID } from './sources.ts';
import { rddClass, storageLevel, type Json } from './spark-event-parts.ts';

interface KnownRdd extends RddInfo {
  name: string | null;
  mappingKinds: (string | undefined)[];
  partitions: number;
  level: string;
}

/** Remembers an application's RDDs, because Spark describes them anew in every event about a stage. */
export class SparkLineage {
  private readonly rdds = new Map<number, KnownRdd>();
  private readonly program: string;

  /** `program` is the file that call sites name. */
  constructor(program: string) {
    this.program = program;
  }

  note(event: EngineEvent): void {
    const change = (id: number, facts: Partial<KnownRdd>): void => void Object.assign(this.rdds.get(id) ?? {}, facts);
    switch (event.type) {
      case 'rddDefined':
        this.rdds.set(event.rdd.id, { ...event.rdd, name: null, mappingKinds: [], partitions: 0, level: 'NONE' });
        return;
      case 'rddLaidOut':
        return change(event.rdd, {
          partitions: event.partitions,
          mappingKinds: event.mappings.map((own) => own?.kind),
        });
      case 'named':
        if (event.target !== 'rdd' || (event.by === 'variable' && this.rdds.get(event.id)?.name)) return;
        return change(event.id, { name: event.name });
      case 'rddPersisted':
        return change(event.rdd, { level: event.level });
      case 'rddUnpersisted':
        return change(event.rdd, { level: 'NONE' });
      case 'rddCheckpointed':
        return change(event.rdd, { parents: [] });
    }
  }

  callSite(operation: string, site: Site | null): string {
    return `${operation} at ${site?.source === PROGRAM_ID ? this.program : '<console>'}:${site?.line ?? 0}`;
  }

  /** A map stage takes its name from its last RDD. */
  mapStageName({ rdds }: StageInfo): string {
    const last = this.rdds.get(rdds.at(-1) ?? -1);
    return this.callSite(last?.operation ?? 'map', last?.site ?? null);
  }

  /** The stage's last RDD comes first, as in Spark. */
  rddInfos({ rdds }: StageInfo): Json[] {
    const known = rdds.toReversed().flatMap((id) => this.rdds.get(id) ?? []);
    return known.map((rdd) => ({
      'RDD ID': rdd.id,
      Name: rdd.name ?? rddClass(rdd, rdd.mappingKinds),
      Scope: JSON.stringify({ id: String(rdd.call), name: rdd.operation }),
      Callsite: this.callSite(rdd.operation, rdd.site),
      'Parent IDs': rdd.parents.map((parent) => parent.rdd),
      'Storage Level': storageLevel(rdd.level),
      'Number of Partitions': rdd.partitions,
      'Number of Cached Partitions': 0,
      'Memory Size': 0,
      'Disk Size': 0,
    }));
  }
}

// Ids shift when a program is edited. A landmark names a job, an RDD or a shuffle by the code that made it instead.
import type { Fault, RddInfo, Site } from './schema.ts';
import { PROGRAM_ID } from './sources.ts';

const LONGEST_CODE = 200;

type Kind = 'job' | 'rdd' | 'shuffle';

/** What a fault strikes, if that is something that the program made. */
export function targetOf(fault: Fault): [Kind, number] | null {
  if (fault.kind === 'dropBlock') return ['rdd', fault.rdd];
  return fault.kind === 'dropMapOutput' ? ['shuffle', fault.shuffle] : null;
}

/** The landmarks of one application, which must be told of its jobs and RDDs in their order. */
export class Landmarks {
  private readonly lines: string[];
  private readonly repeats = new Map<string, number>();
  private readonly ids = new Map<string, number>();
  private readonly byId = new Map<string, string>();

  constructor(program: string) {
    this.lines = program.split('\n');
  }

  addJob(id: number, { action, site }: { action: string; site: Site | null }): void {
    this.add('job', id, action, site);
  }

  addRdd({ id, operation, site, parents }: RddInfo): void {
    this.add('rdd', id, operation, site);
    for (const { shuffle } of parents) if (shuffle !== null) this.add('shuffle', shuffle, operation, site);
  }

  of(kind: Kind, id: number): string | undefined {
    return this.byId.get(`${kind} ${id}`);
  }

  idOf(landmark: string): number | undefined {
    return this.ids.get(landmark);
  }

  /** The fault with its target's id in this application; null if the target is not there. */
  aim(fault: Fault, target: string | undefined): Fault | null {
    if (target === undefined) return fault;
    const id = this.idOf(target);
    if (id === undefined) return null;
    if (fault.kind === 'dropBlock') return { ...fault, rdd: id };
    return fault.kind === 'dropMapOutput' ? { ...fault, shuffle: id } : fault;
  }

  private add(kind: Kind, id: number, operation: string, site: Site | null): void {
    const code = site?.source === PROGRAM_ID ? (this.lines[site.line - 1] ?? '') : '';
    const place = `${kind} ${operation} ${code.replace(/\s/g, '').slice(0, LONGEST_CODE)}`;
    const repeat = this.repeats.get(place) ?? 0;
    this.repeats.set(place, repeat + 1);
    this.ids.set(`${repeat} ${place}`, id);
    this.byId.set(`${kind} ${id}`, `${repeat} ${place}`);
  }
}

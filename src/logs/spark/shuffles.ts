// A log lists an RDD's parents without saying which are behind a shuffle, and does not number shuffles.
import { appendTo, groupBy } from '../../trace/tallies.ts';
import type { History, LoggedJob, LoggedStage } from './history.ts';

const outputOf = (stage: LoggedStage): number => stage.rdds.at(-1) ?? -1;

/** Works out the shuffles of a whole log. */
export class Shuffles {
  /** For each shuffle, the RDD that first reads it. */
  readonly readers: number[] = [];
  private readonly byDependency = new Map<string, number>();
  private readonly byWriter = new Map<number, number[]>();
  private readonly byStage = new Map<number, number>();
  private readonly history: History;

  constructor(history: History) {
    this.history = history;
    const written = new Set<number>();
    for (const job of history.jobs) this.findInJob(job, written);
    // Adaptive execution runs a map stage as a job of its own, before anything reads it.
    for (const { stages } of history.jobs) {
      const last = stages.at(-1);
      if (!last || !history.mapStages.has(last.id) || this.byStage.has(last.id)) continue;
      this.byStage.set(last.id, this.byWriter.get(outputOf(last))?.[0] ?? this.readers.push(-1) - 1);
    }
  }

  /** Null for a narrow dependency. */
  ofDependency(rdd: number, ordinal: number): number | null {
    return this.byDependency.get(`${rdd}:${ordinal}`) ?? null;
  }

  /** Null for a result stage. */
  writtenBy(stage: number): number | null {
    return this.byStage.get(stage) ?? null;
  }

  private findInJob({ stages, ran }: LoggedJob, written: Set<number>): void {
    const byId = new Map(stages.map((stage) => [stage.id, stage]));
    for (const stage of stages) {
      const parents = stage.parents.flatMap((id) => byId.get(id) ?? []).sort((a, b) => a.id - b.id);
      const inputs = this.inputsOf(stage, parents.map(outputOf));
      for (const parent of parents) {
        // Where one RDD is shuffled twice into a stage, the shuffle that exists goes to the parent that did not run.
        const candidates = inputs.get(outputOf(parent)) ?? [];
        const fitting = candidates.findIndex((own) => written.has(own) !== ran.has(parent.id));
        const [shuffle] = candidates.splice(Math.max(0, fitting), 1);
        if (shuffle !== undefined && !this.byStage.has(parent.id)) this.byStage.set(parent.id, shuffle);
      }
    }
    for (const id of ran) written.add(this.byStage.get(id) ?? -1);
  }

  /** The shuffles that a stage reads, by the RDD that writes them. `writers` has one for each parent stage. */
  private inputsOf(stage: LoggedStage, writers: number[]): Map<number, number[]> {
    const pipelined = new Set(stage.rdds);
    const expected = groupBy(writers, (writer) => writer);
    const dependencies = stage.rdds.flatMap((reader) => {
      const { Name: name = '', 'Parent IDs': parents = [] } = this.history.rdds.get(reader) ?? {};
      return parents.flatMap((writer, ordinal) => {
        // A parent that is in the stage too may be there for another child's sake.
        const isCertain = !pipelined.has(writer) || name.startsWith('Shuffled');
        const isPossible = expected.has(writer) && (isCertain || /^(?:CoGrouped|Subtracted)/.test(name));
        return isPossible ? [{ reader, ordinal, writer, isCertain }] : [];
      });
    });
    const inputs = new Map<number, number[]>();
    for (const { reader, ordinal, writer, isCertain } of dependencies.sort((a, b) => +b.isCertain - +a.isCertain)) {
      if (!isCertain && inputs.get(writer)?.length === expected.get(writer)?.length) continue;
      appendTo(inputs, writer, this.ofDependency(reader, ordinal) ?? this.define(reader, ordinal, writer));
    }
    return inputs;
  }

  private define(reader: number, ordinal: number, writer: number): number {
    // An exchange in a query is written once, however many RDDs read it.
    const shared =
      this.history.rdds.get(reader)?.Name === 'ShuffledRowRDD' ? this.byWriter.get(writer)?.[0] : undefined;
    const shuffle = shared ?? this.readers.push(reader) - 1;
    if (shared === undefined) appendTo(this.byWriter, writer, shuffle);
    this.byDependency.set(`${reader}:${ordinal}`, shuffle);
    return shuffle;
  }
}

import type { Plan } from '../plan/plan.ts';
import { nodesOf } from '../plan/traverse.ts';
import type { MicroBatch } from './micro-batch.ts';
import { isoTime } from './progress.ts';

/** A query's watermark. Each `withWatermark` trails the latest time that it has seen, and the query follows the slowest. */
export class Watermark {
  /** For the next batch. It never goes back. */
  ms = 0;
  private readonly marks: { node: Plan; delayMs: number; ms: number }[];

  constructor(
    plan: Plan,
    private readonly followsFastest: boolean,
  ) {
    this.marks = [...new Set(nodesOf(plan))].flatMap((node) =>
      node.kind === 'project' && node.watermark ? { node, delayMs: node.watermark.delayMs, ms: 0 } : [],
    );
  }

  get exists(): boolean {
    return this.marks.length > 0;
  }

  /** Moves on after a batch, and gives that batch's `eventTime`. */
  advance(batch: MicroBatch): Record<string, string> {
    if (!this.exists) return {};
    const watermark = isoTime(this.ms);
    const seen = this.marks.flatMap((mark) => {
      const stats = batch.eventTimesAt(mark.node);
      if (stats) mark.ms = Math.max(mark.ms, stats.max - mark.delayMs);
      return stats ?? [];
    });
    this.ms = Math.max(this.ms, (this.followsFastest ? Math.max : Math.min)(...this.marks.map(({ ms }) => ms)));
    const [first] = seen;
    return first
      ? { avg: isoTime(first.avg), max: isoTime(first.max), min: isoTime(first.min), watermark }
      : { watermark };
  }
}

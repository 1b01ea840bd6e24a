import { common } from '../messages/en/common.ts';
import { labels as words } from '../messages/en/labels.ts';
import { isDrawn } from './diagram/drawn-rdds.ts';
import { fullest } from './diagram/partition-state.ts';
import type { TracedApplication } from './model/application.ts';
import type { Moment } from './model/moment.ts';
import type { Rdd } from './model/program.ts';
import { groupBy, sumOf } from './tallies.ts';
import { needsShuffle } from './replay/captions.ts';
import { joinParts, numbered, programLine } from './wording.ts';

/** Each partition's size, in no order, once all have been read to their end. */
export function partitionSizes(rdd: Rdd, now: Moment): number[] | null {
  if (rdd.visits.size !== rdd.partitions) return null;
  const sizes: number[] = [];
  for (const visits of rdd.visits.values()) {
    const visit = fullest(visits.filter(({ at }) => at <= now));
    if (!visit?.complete || visit.count === null) return null;
    sizes.push(visit.count);
  }
  return sizes;
}

export function recordCount(rdd: Rdd, now: Moment): number | null {
  const sizes = partitionSizes(rdd, now);
  return sizes && sumOf(sizes, (size) => size);
}

/** What each line of the program had done by a moment: "shuffle, then 9 records · job 0". */
export function lineNotes(applications: readonly TracedApplication[], now: Moment): { line: number; text: string }[] {
  const notes = new Map<number, string>();
  for (const application of applications) {
    const made = [...application.rdds.values()].filter(
      (rdd) => rdd.at <= now && rdd.role === 'result' && isDrawn(application, rdd),
    );
    const rdds = groupBy(made, (rdd) => programLine(rdd.site));
    const started = [...application.jobs.values()].filter((job) => job.at <= now);
    const jobs = groupBy(started, (job) => programLine(job.site));
    for (const line of new Set([...rdds.keys(), ...jobs.keys()])) {
      const own = rdds.get(line) ?? [];
      const count = own.length > 0 ? recordCount(own[own.length - 1], now) : null;
      const ids = jobs.get(line)?.map((job) => job.id) ?? [];
      const shuffles = own.some((rdd) => needsShuffle(application, rdd));
      const text = joinParts(
        [shuffles && words.shuffle, count !== null && common.records(count)].filter(Boolean).join(words.andThen),
        ids.length > 2 ? common.jobs(ids.length) : ids.length > 0 && numbered('job', ids),
      );
      if (line !== null && text) notes.set(line, text);
    }
  }
  return [...notes].map(([line, text]) => ({ line, text }));
}

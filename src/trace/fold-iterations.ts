import type { EngineEvent } from '../engine/events/schema.ts';
import type { FoldContext } from './trace.ts';

const MOST_ITERATIONS = 100;

/** Takes in the rounds of iterative algorithms, with the jobs and cache hits behind each. */
export function foldIterations({ application, at, retention }: FoldContext, event: EngineEvent): void {
  const { iterations, totals } = application;
  const spent = { jobs: totals.jobs, cacheHits: totals.cacheHits };
  if (event.type === 'iterationStarted') {
    const { iteration: id, title, measure, site } = event;
    retention.keep(iterations, id, { at, id, title, measure, site, before: spent, rounds: [] }, MOST_ITERATIONS);
  } else if (event.type === 'roundEnded') {
    const iteration = iterations.get(event.iteration);
    if (!iteration) return;
    const { rounds, before } = iteration;
    retention.extend(rounds, {
      at,
      number: (rounds.at(-1)?.number ?? (event.value === null ? -1 : 0)) + 1,
      value: event.value,
      sketch: event.sketch,
      lastJob: spent.jobs > before.jobs ? spent.jobs - 1 : null,
      jobs: spent.jobs - before.jobs,
      cacheHits: spent.cacheHits - before.cacheHits,
    });
  }
}

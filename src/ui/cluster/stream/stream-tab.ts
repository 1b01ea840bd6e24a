// All of the Stream panel that the first picture loads.
import { tabForTrace } from '../../frame/layout/trace-tab.ts';
import { useTrace } from '../../picture/trace-store.ts';
import { useApplication } from '../../picture/view-store.ts';
import { shownQuery, useChosenBatch } from './batch-choice.ts';

export const useHasStream = tabForTrace('Stream', ({ stream }) => stream !== null);

/** A program that reads what the user types is of no use without its Sources, even in a compact view. */
export const useHasFeeds = (): boolean =>
  useTrace(({ trace }) => trace.applications.some(({ stream }) => stream?.feeds.length));

/** Whether the query that is shown has event time to draw. */
export function useHasEventTime(): boolean {
  const [run, query] = [useApplication()?.stream, useChosenBatch((choice) => choice.query)];
  return Boolean(run?.timedQueries.has(shownQuery(run, query) ?? -1));
}

export function useShowsEventTime(): boolean {
  const prefersLineage = useChosenBatch((choice) => choice.prefersLineage);
  return useHasEventTime() && !prefersLineage;
}

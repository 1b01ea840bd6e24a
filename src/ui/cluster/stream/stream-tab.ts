// All of the Stream panel that the first picture loads.
import { tabForTrace } from '../../frame/layout/trace-tab.ts';
import { useTrace } from '../../picture/trace-store.ts';

export const useHasStream = tabForTrace('Stream', ({ stream }) => stream !== null);

/** A program that reads what the user types is of no use without its Sources, even in a compact view. */
export const useHasFeeds = (): boolean =>
  useTrace(({ trace }) => trace.applications.some(({ stream }) => stream?.feeds.length));

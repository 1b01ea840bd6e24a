// All of the Plan panel that the first picture loads: whether its tab is there.
import { useTrace } from '../../picture/trace-store.ts';

export const useHasQueries = (): boolean =>
  useTrace(({ trace }) => trace.applications.some(({ queries }) => queries.size > 0));

import { useEffect } from 'react';
import type { Trace } from '../../../trace/trace.ts';
import { useTrace } from '../../picture/trace-store.ts';
import { showScope } from '../../picture/view-store.ts';
import { useCellRun } from './cell-runner.ts';
import { usePlace } from './notebook-store.ts';

function hasDrawn(trace: Trace, source: number): boolean {
  const made = trace.applications.flatMap(({ jobs, rdds }) => [...jobs.values(), ...rdds.values()]);
  return made.some(({ site }) => site?.source === source);
}

/** Keeps the picture on the latest run of the cell in hand. Where that has no RDD or job, it shows the whole. */
export function useFollowingPicture(): void {
  const id = useCellRun(usePlace((place) => place.pictured))?.source.id;
  const source = useTrace(({ trace, stale }) => (id !== undefined && !stale && hasDrawn(trace, id) ? id : null));
  useEffect(() => showScope(source === null ? null : { source }), [source]);
}

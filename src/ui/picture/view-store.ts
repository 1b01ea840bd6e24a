import { create } from 'zustand';
import type { RecordId } from '../../engine/events/records.ts';
import type { MapScope } from '../../trace/map/folding.ts';
import type { Focus } from '../../trace/map/subject.ts';
import type { TracedApplication } from '../../trace/model/application.ts';
import type { TracedJob } from '../../trace/model/jobs.ts';
import type { Trace } from '../../trace/trace.ts';
import { useTrace } from './trace-store.ts';

/** What the user has chosen to look at. */
export interface ViewState {
  /** Null is the latest. */
  application: TracedApplication | null;
  /** Null is the whole program. */
  job: number | null;
  /** What the map is about, with the rest folded. Null is all of the run. */
  scope: MapScope | null;
  /** What the close-up is of. Null leaves the choice to the picture. */
  focus: Focus | null;
  showMap: boolean;
  showRecords: boolean;
  asText: boolean;
  followed: RecordId | null;
  /** The partition in the inspector, which opens on the side that does not cover it. */
  inspected: { rdd: number; partition: number; side: 'left' | 'right' } | null;
}

const NOTHING_CHOSEN = { application: null, job: null, scope: null, focus: null, followed: null, inspected: null };

export const useView = create<ViewState>(() => ({
  ...NOTHING_CHOSEN,
  showMap: true,
  showRecords: true,
  asText: false,
}));

export function shownApplication(trace: Trace, chosen: TracedApplication | null): TracedApplication | undefined {
  if (chosen && trace.applications.includes(chosen)) return chosen;
  return trace.applications.findLast((application) => application.rdds.size > 0) ?? trace.applications.at(-1);
}

export function useApplication(): TracedApplication | undefined {
  const chosen = useView((view) => view.application);
  return shownApplication(useTrace().trace, chosen);
}

export function useJob(): TracedJob | null {
  const id = useView((view) => view.job);
  return useApplication()?.jobs.get(id ?? -1) ?? null;
}

export function chooseApplication(application: TracedApplication): void {
  useView.setState({ ...NOTHING_CHOSEN, application });
}

/** Shows one source's jobs and RDDs, or the stages of some RDDs, and folds the rest. Null shows the whole run. */
export function showScope(scope: MapScope | null): void {
  useView.setState({ scope, job: null, focus: null });
}

export function focusOn(focus: Focus): void {
  useView.setState({ focus });
}

export function follow(record: RecordId): void {
  const { followed } = useView.getState();
  const same =
    followed?.rdd === record.rdd && followed.partition === record.partition && followed.index === record.index;
  useView.setState({ followed: same ? null : record });
}

/** Opens a partition in the inspector, on the side of the graph away from `opener`. */
export function inspect(rdd: number, partition: number, opener: Element): void {
  const centreOf = (element: Element) => element.getBoundingClientRect().x + element.getBoundingClientRect().width / 2;
  const side = centreOf(opener) > centreOf(opener.closest('.picture') ?? opener) ? 'left' : 'right';
  useView.setState({ inspected: { rdd, partition, side } });
}

export function clearSelection(): void {
  useView.setState({ followed: null, inspected: null });
}

/** An edit that runs again keeps the job in view; another program starts from the whole. */
export function resetView(trace: Trace): void {
  useView.setState(({ job }) => ({ ...NOTHING_CHOSEN, job: trace.length > 0 ? job : null }));
}

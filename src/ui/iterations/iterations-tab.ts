// All of the Iterations panel that the first picture loads: whether its tab is there, and bringing it forward.
import { showPanel, useChosenPanels } from '../layout/dock-store.ts';
import { useTrace, type TraceState } from '../picture/trace-store.ts';

const TITLE = 'Iterations';

const hasIterations = ({ trace }: TraceState): boolean =>
  trace.applications.some(({ iterations }) => iterations.size > 0);

export const useHasIterations = (): boolean => useTrace(hasIterations);

let wasThere = false;

useTrace.subscribe((state) => {
  const isThere = hasIterations(state);
  if (isThere === wasThere || !(isThere || state.trace.end)) return;
  wasThere = isThere;
  if (isThere) showPanel(TITLE);
  else useChosenPanels.setState(({ titles }) => ({ titles: titles.filter((title) => title !== TITLE) }));
});

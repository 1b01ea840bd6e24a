import type { TracedApplication } from '../../../trace/model/application.ts';
import { useTrace, type TraceState } from '../../picture/trace-store.ts';
import { showPanel, useChosenPanels } from './dock-store.ts';

/** A tab that only some runs have, and that comes forward when it appears. Gives the hook that says if it is there. */
export function tabForTrace(title: string, isWanted: (application: TracedApplication) => boolean): () => boolean {
  const isThere = ({ trace }: TraceState): boolean => trace.applications.some(isWanted);
  let wasThere = false;
  useTrace.subscribe((state) => {
    if (isThere(state) === wasThere || (wasThere && !state.trace.end)) return;
    wasThere = !wasThere;
    if (wasThere) showPanel(title);
    else useChosenPanels.setState(({ titles }) => ({ titles: titles.filter((other) => other !== title) }));
  });
  return function useIsThere() {
    return useTrace(isThere);
  };
}

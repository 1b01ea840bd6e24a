import { create } from 'zustand';
import { PROGRAM_ID } from '../../../engine/events/sources.ts';
import { offerPanel } from '../../frame/layout/dock-store.ts';
import { useProgress } from '../../state/run/progress-store.ts';
import { onRunEvents, useRun } from '../../state/run/run-store.ts';
import { EMPTY_TRANSCRIPT, withEvents, type Transcript } from './transcript.ts';

/** What the program said. The shell keeps what its entries say. */
export const useOutput = create<Transcript>(() => EMPTY_TRANSCRIPT);

onRunEvents((events) => {
  if (useProgress.getState().source === PROGRAM_ID) useOutput.setState((transcript) => withEvents(transcript, events));
});

useRun.subscribe((now, before) => {
  if (now.runId !== before.runId) useOutput.setState(EMPTY_TRANSCRIPT);
});

useProgress.subscribe((now, before) => {
  if (now.error && !before.error) offerPanel('Output');
});

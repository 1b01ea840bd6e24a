import { create } from 'zustand';
import { BLANK_PLAYGROUND, type Playground } from './playground.ts';

/** The playground on screen. Change it with `editPlayground`. */
export const usePlayground = create<Playground>(() => BLANK_PLAYGROUND);

/** A change by the user: it is saved, shared, and used by the next run. */
export function editPlayground(change: Partial<Playground>): void {
  usePlayground.setState(change);
}

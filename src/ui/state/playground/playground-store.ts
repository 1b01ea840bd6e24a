import { create } from 'zustand';
import type { Origin } from './address.ts';
import { BLANK_PLAYGROUND, type Playground } from './playground.ts';

/** The playground on screen. Change it with `editPlayground`, and replace it with `openPlayground`. */
export const usePlayground = create<Playground>(() => BLANK_PLAYGROUND);

export const useIsNotebook = (): boolean => usePlayground(({ notebook }) => notebook !== undefined);

export interface Provenance {
  /** Rises each time that a playground is opened; 0 before the first. */
  opening: number;
  origin: Origin | null;
  /** Whether it differs from its origin. */
  modified: boolean;
  /** Its place in the library. An example or a link has none until it is edited. */
  saved: { id: string; revision: string } | null;
}

export const useProvenance = create<Provenance>(() => ({ opening: 0, origin: null, modified: false, saved: null }));

type EditListener = (now: Playground, before: Playground) => void;
const listeners = new Set<EditListener>();

/** Hears edits, but not the opening of another playground. */
export function onPlaygroundEdit(listener: EditListener): void {
  listeners.add(listener);
}

/** A change by the user: it is saved, shared, and used by the next run. */
export function editPlayground(change: Partial<Playground>): void {
  const before = usePlayground.getState();
  usePlayground.setState(change);
  for (const listener of listeners) listener(usePlayground.getState(), before);
}

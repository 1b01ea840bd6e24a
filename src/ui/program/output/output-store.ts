import { create } from 'zustand';
import type { EngineEvent } from '../../../engine/events/schema.ts';
import { EMPTY_TRANSCRIPT, withEvents, type Transcript } from './transcript.ts';

/** What the program said. The shell keeps what its entries say. */
export const useOutput = create<Transcript>(() => EMPTY_TRANSCRIPT);

export function addToOutput(events: EngineEvent[]): void {
  useOutput.setState((transcript) => withEvents(transcript, events));
}

export function clearOutput(): void {
  useOutput.setState(EMPTY_TRANSCRIPT);
}

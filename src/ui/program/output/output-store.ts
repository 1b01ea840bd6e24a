import { create } from 'zustand';
import type { EngineEvent } from '../../../engine/events/schema.ts';
import { EMPTY_TRANSCRIPT, withEvents, type Transcript } from './transcript.ts';

/** What the program said. The shell keeps what its entries say. */
export const useOutput = create<Transcript>(() => EMPTY_TRANSCRIPT);

/** The program's events open the log, so their count so far is the next one's position in it. */
let eventsSeen = 0;

export function addToOutput(events: EngineEvent[]): void {
  useOutput.setState((transcript) => withEvents(transcript, events, eventsSeen));
  eventsSeen += events.length;
}

export function clearOutput(): void {
  eventsSeen = 0;
  useOutput.setState(EMPTY_TRANSCRIPT);
}

import { client } from './calls.ts';

export interface ReceivedEvent {
  headers: Record<string, string>;
  body: Uint8Array;
}

export interface FlumeCalls {
  /** Listens for an agent's Avro sink on that address alone, and gives the listener's number. */
  listen(hostname: string, port: number, isCompressed: boolean): number;
  /** Waits for events, and only then tells the agent that they have arrived. Gives null once the listener is closed. */
  take(listener: number): ReceivedEvent[] | null;
  close(listener: number): void;
}

export const flume = client<FlumeCalls>('flume', 'a Flume agent');

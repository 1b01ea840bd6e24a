// A session is given sources one at a time, and every site names one.
import type { Source } from './schema.ts';

/** The id of the source that a session begins with, which is its program. */
export const PROGRAM_ID = 0;

export const programSource = (name: string, text: string): Source => ({ id: PROGRAM_ID, kind: 'program', name, text });

export const shellEntry = (id: number, text: string): Source => ({ id, kind: 'shell', name: `${id}`, text });

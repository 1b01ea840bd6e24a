// What a program or the shell has said, as rows. A pure fold over events, bounded however much is printed.
import { message, type Message } from '../../../engine/events/message.ts';
import type { EngineEvent, EventOf, ProgramError, Site } from '../../../engine/events/schema.ts';
import { LIMITS } from '../../../engine/limits.ts';
import { output as words } from '../../../messages/en/output.ts';
import { bitmapTypeOf, plainTextOf, textOf } from '../../../notebook/bundle.ts';

/** A longer line continues in the next row, since the browser lays out a row all at once. */
const ROW_CHARACTERS = 10_000;

/** What a figure counts as, so that a hundred fill the output. */
const FIGURE_CHARACTERS = LIMITS.outputCharacters / 100;

export type TextRow = { kind: 'text' } & Pick<EventOf<'output'>, 'stream' | 'text' | 'executor' | 'task'>;

type Content =
  | TextRow
  | { kind: 'notice'; message: Message; site: Site | null }
  | { kind: 'figure'; address: string }
  | { kind: 'error'; error: ProgramError }
  /** A shell entry, and its value. */
  | { kind: 'entry'; code: string }
  | { kind: 'value'; text: string };

/** `at` is the position in the log of the event that last added to it. */
export type OutputRow = Content & { at?: number };

export interface Transcript {
  rows: readonly OutputRow[];
  characters: number;
  /** Once set, only errors and shell entries are added. */
  full: boolean;
}

export const EMPTY_TRANSCRIPT: Transcript = { rows: [], characters: 0, full: false };

type Draft = Transcript & { rows: OutputRow[] };

const FULL_MESSAGE = message('run.outputNotKept', { lines: LIMITS.outputLines, characters: LIMITS.outputCharacters });

function hasRoom(draft: Draft): boolean {
  if (!draft.full && (draft.rows.length >= LIMITS.outputLines || draft.characters >= LIMITS.outputCharacters)) {
    draft.full = true;
    draft.rows.push({ kind: 'notice', message: FULL_MESSAGE, site: null });
  }
  return !draft.full;
}

function isContinuedBy(row: OutputRow | undefined, { stream, task }: EventOf<'output'>): row is TextRow {
  return (
    row?.kind === 'text' &&
    row.stream === stream &&
    row.task === task &&
    !row.text.endsWith('\n') &&
    row.text.length < ROW_CHARACTERS
  );
}

function addText(draft: Draft, event: EventOf<'output'>): void {
  const { stream, executor, task, text } = event;
  for (let at = 0; at < text.length && hasRoom(draft);) {
    const piece = text.slice(at, at + ROW_CHARACTERS);
    const line = piece.slice(0, piece.indexOf('\n') + 1) || piece;
    const last = draft.rows.at(-1);
    if (isContinuedBy(last, event)) draft.rows[draft.rows.length - 1] = { ...last, text: last.text + line };
    else draft.rows.push({ kind: 'text', stream, executor, task, text: line });
    draft.characters += line.length;
    at += line.length;
  }
}

/** An error or a value is one row however long it is, so it is cut to what a row may hold. */
export function clip(text: string): string {
  const excess = text.length - ROW_CHARACTERS;
  return excess > 0 ? words.clipped(text.slice(0, ROW_CHARACTERS), excess) : text;
}

/** A bitmap is shown, and anything else as its text. */
function addDisplay(draft: Draft, { data, time }: EventOf<'display'>): void {
  const type = bitmapTypeOf(data);
  const text = `${plainTextOf(data).trimEnd()}\n`;
  if (!type) return addText(draft, { type: 'output', time, stream: 'stdout', text, executor: null, task: null });
  if (hasRoom(draft)) draft.rows.push({ kind: 'figure', address: `data:${type};base64,${textOf(data[type])}` });
  draft.characters += FIGURE_CHARACTERS;
}

function addEvent(draft: Draft, event: EngineEvent): void {
  if (event.type === 'output') {
    addText(draft, event);
  } else if (event.type === 'notice') {
    if (hasRoom(draft)) draft.rows.push({ kind: 'notice', message: event.message, site: event.site });
  } else if (event.type === 'display') {
    addDisplay(draft, event);
  } else if (event.type === 'sourceEnded') {
    if (event.error) draft.rows.push({ kind: 'error', error: event.error });
    else if (event.value !== undefined) draft.rows.push({ kind: 'value', text: clip(event.value) });
  }
}

/** Returns the same transcript where the events add nothing, and keeps unchanged rows identical. `firstAt` is their place in the log. */
export function withEvents(transcript: Transcript, events: readonly EngineEvent[], firstAt = 0): Transcript {
  const draft = { ...transcript, rows: [...transcript.rows] };
  for (const [index, event] of events.entries()) {
    const [count, last] = [draft.rows.length, draft.rows.at(-1)];
    addEvent(draft, event);
    const changed = draft.rows[count - 1] === last ? count : count - 1;
    for (const row of draft.rows.slice(changed)) row.at = firstAt + index;
  }
  return draft.rows.at(-1) === transcript.rows.at(-1) ? transcript : draft;
}

export function withRow(transcript: Transcript, row: OutputRow): Transcript {
  return { ...transcript, rows: [...transcript.rows, row] };
}

/** The rows that had been printed by a moment of a replay. */
export function rowsBy({ rows }: Transcript, now: number): readonly OutputRow[] {
  const end = rows.findIndex(({ at = 0 }) => at > now);
  return end < 0 ? rows : rows.slice(0, end);
}

/** Whether a line is part of a table or a tree, which wrapping would wreck: it has a frame, or is padded into columns. */
export function isAligned(line: string): boolean {
  return /^\s*[|+:]|^-RECORD|\S(?: {2}|\t)|^ .* \| /.test(line);
}

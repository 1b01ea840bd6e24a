import { redact, type Conf } from '../../engine/conf.ts';
import { message } from '../../engine/events/message.ts';
import type { EngineEvent, ProgramError, Site } from '../../engine/events/schema.ts';
import { PROGRAM_ID } from '../../engine/events/sources.ts';
import { hidePasswords } from '../../engine/passwords.ts';
import { summarizeError } from '../../engine/program-error.ts';
import { say } from '../../messages/say.ts';
import { bitmapTypeOf, plainTextOf } from '../../notebook/bundle.ts';

/** By source. A process has one session. */
const cellNames = new Map<number, string>();

function placeOf(site: Site | null, path: string): string {
  if (site?.source === PROGRAM_ID) return `${path}:${site.line}: `;
  const name = site && cellNames.get(site.source);
  return name ? `${path}, ${say(message('sites.cell', { name, line: site.line }))}: ` : '';
}

/** The number that a Python program gave to `sys.exit`, if that is how it ended. */
export const exitStatusOf = ({ name, message, task }: ProgramError): number | undefined =>
  name === 'SystemExit' && !task && /^-?\d+$/.test(message) ? Number(message) : undefined;

function formatError(error: ProgramError, path: string): string {
  if (exitStatusOf(error) !== undefined) return '';
  const { site, name, task, stack } = error;
  const record = task?.record !== undefined && `The record was ${task.record}`;
  const lines = [`${placeOf(site, path)}${task ? 'SparkError' : name}: ${summarizeError(error)}`, record, stack];
  return `${hidePasswords(lines.filter(Boolean).join('\n'))}\n`;
}

/** Writes what a user at a terminal should see of an event. Stdout gets the program's own output and nothing else. */
export function printEvent(event: EngineEvent, path: string): void {
  if (event.type === 'output') process[event.stream].write(event.text);
  if (event.type === 'display' && bitmapTypeOf(event.data)) printNote(say(message('run.figureNotShown')));
  else if (event.type === 'display') process.stdout.write(`${plainTextOf(event.data).trimEnd()}\n`);
  if (event.type === 'sourceDeclared' && event.source.kind === 'cell')
    cellNames.set(event.source.id, event.source.name);
  if (event.type === 'notice') process.stderr.write(`${placeOf(event.site, path)}Note: ${say(event.message)}\n`);
  if (event.type === 'sourceEnded' && event.value !== undefined) process.stdout.write(`${event.value}\n`);
  if (event.type === 'sourceEnded' && event.error) process.stderr.write(formatError(event.error, path));
}

export function printNote(note: string): void {
  process.stderr.write(`Note: ${note}\n`);
}

export function printSettings(conf: Conf): void {
  for (const [key, value] of redact(Object.entries(conf)).sort()) process.stderr.write(`${key}=${value}\n`);
}

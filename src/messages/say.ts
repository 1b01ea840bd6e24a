import type { Message } from '../engine/events/message.ts';
import type { Area } from './area.ts';
import { logged } from './logged.ts';

/**
 * Puts a message into words. A log can come from a stranger or another release, so one that the catalogue cannot word
 * is shown as its code and arguments.
 */
export function say({ code, args = {} }: Message): string {
  const [subject, name] = code.split('.');
  const area = ownEntry<Area>(logged, subject);
  const wording = area && ownEntry(area, name);
  if (typeof wording === 'string') return wording;
  try {
    if (wording) return String(wording(args as never));
  } catch {
    // The arguments are not those that the wording takes.
  }
  return [code, ...Object.values(args)].join(' ');
}

function ownEntry<Entry>(entries: Record<string, Entry>, key: string): Entry | undefined {
  return Object.hasOwn(entries, key) ? entries[key] : undefined;
}

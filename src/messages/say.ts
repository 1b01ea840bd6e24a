import type { Message } from '../engine/events/message.ts';
import { translated, type Area } from './area.ts';
import { logged } from './logged.ts';
import { fill, type Phrased } from './phrases.ts';

/** More than any real error has. It bounds the work that a stranger's log can ask for. */
const MOST_PHRASES = 20;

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

/** An error's text, with the parts that Shuffleboard worded in the language in force. The rest is Spark's or the user's. */
export function sayPhrased({ message, phrases = [] }: Phrased): string {
  // A phrase may hold shorter ones among its arguments.
  const longestFirst = phrases.slice(-MOST_PHRASES).sort((a, b) => b.text.length - a.text.length);
  return longestFirst.reduce((said, { code, args, text }) => {
    const [subject, name] = code.split('.');
    const template = ownEntry(translated(subject) ?? {}, name);
    if (typeof template !== 'string') return said;
    return said.replace(text, () => fill(template, (argument) => ownEntry(args, argument) ?? ''));
  }, message);
}

// Punctuation that an input method types in place of ASCII's. It looks nearly the same, and no language takes it.
import { errors } from '../messages/en/errors/punctuation.ts';

/** Those that Unicode does not itself normalise to ASCII. */
const LOOK_ALIKES: Record<string, string> = {
  '“': '"',
  '”': '"',
  '‘': "'",
  '’': "'",
  '。': '.',
  '、': ',',
  '【': '[',
  '】': ']',
  '《': '<',
  '》': '>',
  '—': '-',
  '￥': '$',
};
const FULL_WIDTH = `[\u3000！-／：-＠［-＾｀｛-～${Object.keys(LOOK_ALIKES).join('')}]`;

export interface FullWidthFault {
  message: string;
  offset: number;
  /** Both from 1. */
  line: number;
  column: number;
}

/** The first such character in code that failed to compile. `literals` matches where they are allowed: strings and comments. */
export function findFullWidth(code: string, literals: RegExp): FullWidthFault | undefined {
  for (const { groups, index: offset } of code.matchAll(RegExp(`${literals.source}|(?<found>${FULL_WIDTH})`, 'g'))) {
    const character = groups?.found;
    if (!character) continue;
    const before = code.slice(0, offset).split('\n');
    const line = before.length;
    const message = errors.fullWidth(character, line, LOOK_ALIKES[character] ?? character.normalize('NFKC'));
    return { message, offset, line, column: before[line - 1].length + 1 };
  }
  return undefined;
}

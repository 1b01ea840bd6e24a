import type { FileStat } from '../../../engine/files/file-system.ts';
import type { Place } from './place.ts';
import { CommandError } from './syntax.ts';

export interface Flags {
  /** The letters of the flags that stand alone. */
  switches?: string;
  /** The letters of those that take a value. A bare number, as in `head -5`, goes to the first. */
  valued?: string;
}

export interface Command extends Flags {
  /** Gives what it prints. */
  run(call: Invocation): string | void;
}

/** One use of a built-in command. */
export class Invocation {
  readonly place: Place;
  readonly operands: string[] = [];
  readonly flags = new Map<string, string>();
  private readonly name: string;
  private readonly input: string;

  constructor(place: Place, [name, ...words]: string[], input: string, { switches = '', valued = '' }: Flags) {
    this.place = place;
    this.name = name;
    this.input = input;
    for (let word = words.shift(); word !== undefined; word = words.shift()) {
      if (!/^-./.test(word) || (name === 'echo' && !/^-[en]+$/.test(word))) this.operands.push(word);
      else if (valued && /^-\d+$/.test(word)) this.flags.set(valued[0], word.slice(1));
      else if (valued.includes(word[1])) this.flags.set(word[1], word.slice(2) || (words.shift() ?? ''));
      else
        for (const letter of word.slice(1)) {
          if (!switches.includes(letter)) this.fail(`the page has no flag ${word}`);
          this.flags.set(letter, '');
        }
    }
  }

  has(letters: string): boolean {
    return letters.split('').some((letter) => this.flags.has(letter));
  }

  fail(problem: string): never {
    throw new CommandError(`${this.name}: ${problem}`);
  }

  /** What an operand names, which must be there. */
  find(name: string): FileStat & { path: string } {
    const path = this.place.resolve(name);
    return { path, ...(this.place.files.stat(path) ?? this.fail(`${name}: No such file or directory`)) };
  }

  bytes(name: string): Uint8Array {
    const { path, isFolder } = this.find(name);
    return isFolder ? this.fail(`${name}: Is a directory`) : this.place.files.read(path);
  }

  /** Each operand's text, or else the standard input, which has no name. */
  texts(): { name: string; text: string }[] {
    if (this.operands.length === 0) return [{ name: '', text: this.input }];
    return this.operands.map((name) => ({ name, text: new TextDecoder().decode(this.bytes(name)) }));
  }
}

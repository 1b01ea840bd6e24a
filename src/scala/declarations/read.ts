// Reads one line of a declaration file; README.md describes them. It is quicker than the parser of programs by far.
import { namedType, rootType } from '../syntax/build.ts';
import type { Param, Signature, TypeParam, TypeTree } from '../syntax/tree.ts';

const TOKEN = /=>|[<>]:|[()[\],:*+-]|=[^,)]+|[\w.]+/g;

export class SignatureReader {
  private readonly tokens: string[];
  private next = 0;

  constructor(private readonly text: string) {
    this.tokens = text.match(TOKEN) ?? [];
  }

  take(token: string): boolean {
    return this.tokens[this.next] === token && ++this.next > 0;
  }

  signature(): Signature {
    const typeParams = this.take('[') ? this.list(']', () => this.typeParam()) : [];
    const paramLists: Param[][] = [];
    while (this.take('(')) {
      const isImplicit = this.take('implicit');
      paramLists.push(this.list(')', () => this.param(isImplicit)));
    }
    return { typeParams, paramLists };
  }

  type(): TypeTree {
    const isBracketed = this.take('(');
    const parts = isBracketed ? this.list(')', () => this.type()) : [this.namedType()];
    if (this.take('=>')) return rootType(`Function${parts.length}`, [...parts, this.type()], 0);
    return parts.length === 1 ? parts[0] : rootType(`Tuple${parts.length}`, parts, 0);
  }

  parents(): TypeTree[] {
    const parents: TypeTree[] = [];
    while (this.take('extends') || this.take('with')) parents.push(this.namedType());
    return parents;
  }

  private namedType(): TypeTree {
    if (this.take('_')) return { kind: 'wildcard', at: 0 };
    const path = this.word().split('.');
    if (path.at(-1) === 'type') return { kind: 'singleton', at: 0, path: path.slice(0, -1) };
    return namedType(path, this.take('[') ? this.list(']', () => this.type()) : [], 0);
  }

  private typeParam(): TypeParam {
    const variance = this.take('+') ? 1 : this.take('-') ? -1 : 0;
    const name = this.word();
    return {
      name,
      variance,
      lower: this.take('>:') ? this.type() : undefined,
      upper: this.take('<:') ? this.type() : undefined,
    };
  }

  private param(isImplicit: boolean): Param {
    const modifiers = new Set([
      ...(isImplicit ? ['implicit'] : []),
      ...['val', 'unwritten', 'uncopied'].filter((word) => this.take(word)),
    ]);
    const name = this.word();
    this.take(':');
    const isByName = this.take('=>');
    const type = this.type();
    const mode = isByName ? 'byName' : this.take('*') ? 'repeated' : undefined;
    const given = /^=[^>]/.test(this.tokens[this.next] ?? '') ? this.word().slice(1).trim() : undefined;
    return { at: 0, name, modifiers, type, mode, fallback: given === '_' ? 'undefined' : given };
  }

  private list<Item>(closing: string, read: () => Item): Item[] {
    const items: Item[] = [];
    while (!this.take(closing)) {
      items.push(read());
      this.take(',');
    }
    return items;
  }

  private word(): string {
    if (this.next >= this.tokens.length) throw new Error(`Cannot read the declaration ${this.text}`);
    return this.tokens[this.next++];
  }
}

export interface Line {
  modifiers: Set<string>;
  names: string[];
  /** All between the names and the template. */
  signature: string;
  template: string | undefined;
}

const MODIFIERS =
  /^(?:(?:abstract|blocking|case|class|driver|implicit|object|open|shuffles|stores|trait|type|val|var) )*/;
const NAME = String.raw`(?:\w+_[-+!~]|[\w$.]+|##|\?{3}|[-+*/%&|^<>=!:~\\]+)`;
const NAMES = new RegExp(`^${NAME}(?:, ${NAME})*`);

export function readLine(text: string): Line {
  const [head, template] = text.split(' := ');
  const [modifiers] = MODIFIERS.exec(head) as RegExpExecArray;
  const rest = head.slice(modifiers.length);
  const [names] = NAMES.exec(rest) as RegExpExecArray;
  return {
    modifiers: new Set(modifiers.split(' ')),
    names: names.split(', '),
    signature: rest.slice(names.length),
    template,
  };
}

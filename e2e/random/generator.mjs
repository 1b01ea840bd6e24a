// Draws questions from the grammar in grammar/. A question depends only on the seed and its number.
//
// A file lists the choices for each symbol under `== symbol`, one a line or, in values.txt, separated by ` ; `.
// `@symbol` draws again. `@T` and `@U` stand for one type each throughout a choice, `@N` for a numeric one and `@K` for
// one that can be a key, as in `@array_T`. Under `== T`, the type is the one that was asked for.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';

const NUMERIC = 'tinyint smallint int int bigint float double double decimal decimal'.split(' ');
const KEYS = [...NUMERIC, ...'string string string boolean date timestamp'.split(' ')];
const TYPES = [...KEYS, ...'string binary ntz days months array_int array_string struct'.split(' ')];
const VARIABLES = { N: NUMERIC, K: KEYS, T: TYPES, U: [...TYPES, 'map', 'void'] };
const ZONES = ['UTC', 'UTC', 'America/Los_Angeles', 'Europe/Berlin', 'Asia/Kolkata', 'Australia/Lord_Howe'];

const SHARE = { wholeQuery: 0.2, withoutAnsi: 0.15, wrongType: 0.03, nullValue: 0.05, nestedCall: 0.2, inColumn: 0.4 };

const read = (name) => readFileSync(new URL(`grammar/${name}`, import.meta.url), 'utf8');

function choicesIn(name, separator = '\n') {
  const sections = read(name).split(/^== /m).slice(1);
  return new Map(
    sections.map((section) => {
      const [symbol, ...lines] = section.trim().split('\n');
      return [symbol, lines.flatMap((line) => line.split(separator))];
    }),
  );
}

const [VALUES, CALLS, QUERIES] = [choicesIn('values.txt', ' ; '), choicesIn('calls.txt'), choicesIn('queries.txt')];
/** Each call is as likely as any other to be the outermost. */
const CALL_TYPES = [...CALLS].flatMap(([type, calls]) => calls.map(() => type));

export const TABLES = read('tables.sql').split(';\n').filter(Boolean);

class Draw {
  /** Values that the expression reads from columns, so that not all is folded into a constant. */
  columns = [];
  #count = 0;

  constructor(seed) {
    this.seed = seed;
  }

  #random = () =>
    createHash('sha1')
      .update(`${this.seed} ${this.#count++}`)
      .digest()
      .readUInt32BE() /
    2 ** 32;
  chance = (share) => this.#random() < share;
  pick = (choices) => choices[Math.floor(this.#random() * choices.length)];

  /** Puts what `expand` gives in the place of each symbol. `@1to9` is a whole number. */
  fill(choice, expand, types = {}) {
    return choice.replace(/@(?:(-?\d+)to(\d+)|([a-zA-Z_]+))/g, (_, least, most, symbol) => {
      if (!symbol) return String(Number(least) + Math.floor(this.#random() * (most - least + 1)));
      return expand(symbol.replace(/[NKTU]$/, (variable) => (types[variable] ??= this.pick(VARIABLES[variable]))));
    });
  }

  value(symbol) {
    const [, element] = /^array_(.*)/.exec(symbol) ?? [];
    if (element && !VALUES.has(symbol))
      return this.fill(this.pick(VALUES.get('array')), (each) => this.value(each), { T: element });
    return this.fill(this.pick(VALUES.get(symbol)), (each) => this.value(each));
  }

  call(type, depth) {
    const isGeneric = !CALLS.has(type) || (depth > 0 && this.chance(0.2));
    const types = isGeneric ? { T: type } : {};
    return this.fill(this.pick(CALLS.get(isGeneric ? 'T' : type)), (symbol) => this.argument(symbol, depth + 1), types);
  }

  argument(symbol, depth) {
    if (!VARIABLES.U.includes(symbol) && !symbol.startsWith('array_')) return this.value(symbol);
    const type = this.chance(SHARE.wrongType) ? this.pick(VARIABLES.U) : symbol;
    if (depth < 3 && this.chance(SHARE.nestedCall)) return `(${this.call(type, depth)})`;
    const value = this.chance(SHARE.nullValue) ? `if(true, NULL, ${this.value(type)})` : this.value(type);
    // VALUES would take a lone struct apart.
    return type !== 'struct' && this.chance(SHARE.inColumn) ? `col${this.columns.push(value)}` : value;
  }

  expression() {
    const call = this.call(this.pick(CALL_TYPES), 0);
    return `SELECT ${call}${this.columns.length > 0 ? ` FROM VALUES (${this.columns.join(', ')})` : ''}`;
  }

  clause(symbol) {
    if (!QUERIES.has(symbol)) return this.value(symbol);
    return this.fill(this.pick(QUERIES.get(symbol)), (each) => this.clause(each));
  }
}

export function randomQuestion(seed, number) {
  const draw = new Draw(`${seed} ${number}`);
  const settings = { 'session.timeZone': draw.pick(ZONES), 'ansi.enabled': String(!draw.chance(SHARE.withoutAnsi)) };
  return { sql: draw.chance(SHARE.wholeQuery) ? draw.clause('query') : draw.expression(), settings };
}

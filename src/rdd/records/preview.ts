export const LONGEST = 500;
const DEEPEST = 5;
const NEEDS_ESCAPE = /['\\\p{Cc}]/u;
const IDENTIFIER = /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u;

/** The key of a method by which a library's class gives its own short text. */
export const PREVIEW: unique symbol = Symbol('PREVIEW');

/** The text for a library's inner block, or undefined for any other object. It must run no getter. */
type Summary = (value: object) => string | undefined;
const summaries: Summary[] = [];

/** For blocks that are plain data, and so have no `PREVIEW` method once they have crossed a shuffle. */
export function addSummary(summary: Summary): void {
  summaries.push(summary);
}

/** Writes a value as another language does, or gives undefined. `list` writes what the value holds. */
export type Notation = (value: unknown, list: (items: Iterable<unknown>) => string[]) => string | undefined;
let notation: Notation | undefined;

/** For a language that runs on these RDDs. It holds for the rest of the thread's life, which is one program's. */
export function setNotation(given: Notation): void {
  notation = given;
}

/** A value as source text, cut short. It runs none of the user's code: no getter, iterator or `toString`. */
export function preview(value: unknown): string {
  const text = show(value, LONGEST, 0);
  return text.length > LONGEST ? `${text.slice(0, LONGEST - 1).replace(/\p{Cs}$/u, '')}…` : text;
}

/** May run over `room` a little, but does work only in proportion to it. */
function show(value: unknown, room: number, depth: number): string {
  const own = notation?.(value, (items) =>
    depth === DEEPEST ? ['…'] : texts(items, room, (item, left) => show(item, left, depth + 1)),
  );
  if (own !== undefined) return own;
  switch (typeof value) {
    case 'string':
      return quote(value.slice(0, room));
    case 'bigint':
      return `${value}n`;
    case 'function':
      return 'function';
    case 'object':
      return value === null ? 'null' : depth === DEEPEST ? '…' : showObject(value, room, depth + 1);
    default:
      return String(value);
  }
}

function quote(text: string): string {
  if (!NEEDS_ESCAPE.test(text)) return `'${text}'`;
  return text.includes("'") ? JSON.stringify(text) : `'${JSON.stringify(text).slice(1, -1).replaceAll('\\"', '"')}'`;
}

function showObject(value: object, room: number, depth: number): string {
  const item = (each: unknown, left: number): string => show(each, left, depth);
  if (Array.isArray(value)) return `[${list(value, room, item)}]`;
  if (PREVIEW in value) return (value[PREVIEW] as () => string)();
  for (const summary of summaries) {
    const text = summary(value);
    if (text !== undefined) return text;
  }
  const className: string = Object.getPrototypeOf(value)?.constructor?.name ?? 'Object';
  if (ArrayBuffer.isView(value) && Symbol.iterator in value) {
    return `${className} [${list(value as Iterable<unknown>, room, item)}]`;
  }
  if (value instanceof Set) return `Set {${list(Set.prototype.values.call(value), room, item)}}`;
  if (value instanceof Map) {
    const entry = ([key, each]: unknown[], left: number): string => `${item(key, left)} => ${item(each, left)}`;
    return `Map {${list(Map.prototype.entries.call(value), room, entry)}}`;
  }
  if (value instanceof Date) return Date.prototype.toJSON.call(value) ?? 'Invalid Date';
  if (value instanceof RegExp) return RegExp.prototype.toString.call(value);
  const field = (key: string, left: number): string => {
    const { get, value: each } = Object.getOwnPropertyDescriptor(value, key) ?? {};
    return `${IDENTIFIER.test(key) ? key : quote(key)}: ${get ? '…' : item(each, left)}`;
  };
  return `${className === 'Object' ? '' : `${className} `}{${list(Object.keys(value), room, field)}}`;
}

type ShowItem<Item> = (item: Item, left: number) => string;

function texts<Item>(items: Iterable<Item>, room: number, showItem: ShowItem<Item>): string[] {
  const shown: string[] = [];
  let used = 0;
  for (const item of items) {
    if (used >= room) return [...shown, '…'];
    used += shown[shown.push(showItem(item, room - used)) - 1].length + ', '.length;
  }
  return shown;
}

const list = <Item>(items: Iterable<Item>, room: number, showItem: ShowItem<Item>): string =>
  texts(items, room, showItem).join(', ');

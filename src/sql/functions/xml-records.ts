// XML elements as structs. An attribute is a field named with a prefix, and an element's own text is `_VALUE`.
import { XmlElement, XmlText } from '@rgrove/parse-xml';
import { unsupported } from '../errors.ts';
import { isSet, textReader, textWriter, type Options } from '../files/options.ts';
import { widerType } from '../types/coercion.ts';
import {
  arrayOf,
  BOOLEAN,
  DATE,
  DOUBLE,
  field,
  LONG,
  STRING,
  structOf,
  TIMESTAMP,
  VOID,
  type DataType,
  type StructType,
} from '../types/data-type.ts';
import type { Value } from '../values/value.ts';

type Part = XmlElement | string;

const OWN_TEXT = '_VALUE';
const KNOWN_OPTIONS = ['excludeattribute', 'rowtag', 'dateformat', 'timestampformat', 'timezone'];

export function checkXmlOptions(names: string[]): void {
  const other = names.find((name) => !KNOWN_OPTIONS.includes(name.toLowerCase()));
  if (other) throw unsupported(`The XML option ${other}`);
}

const ownText = (part: Part): string =>
  (typeof part === 'string'
    ? part
    : part.children.map((child) => (child instanceof XmlText ? child.text : '')).join('')
  ).trim();

/** By the name of their field. */
function partsOf(element: Part, options: Options): [string, Part][] {
  if (typeof element === 'string') return [];
  const attributes = isSet(options, 'excludeattribute') ? [] : Object.entries(element.attributes);
  const children = element.children.filter((child) => child instanceof XmlElement);
  return [
    ...attributes.map(([name, value]): [string, Part] => [`_${name}`, value]),
    ...children.map((child): [string, Part] => [child.name, child]),
  ];
}

/** `onMisfit` hears of a text that is not of its type, and so becomes NULL. */
export function readXml(part: Part, type: DataType, options: Options, onMisfit?: (text: string) => void): Value {
  if (type.kind === 'array' || type.kind === 'map') throw unsupported(`This ${type.kind} in an XML schema`);
  const text = ownText(part);
  if (type.kind === 'string') return text;
  if (type.kind !== 'struct') return text ? (textReader(type, options)(text) ?? (onMisfit?.(text), null)) : null;
  const parts = partsOf(part, options).concat(text ? [[OWN_TEXT, text]] : []);
  return type.fields.map(({ name, dataType }) => {
    const own = parts.filter(([each]) => each === name).map(([, each]) => each);
    if (own.length === 0) return null;
    return dataType.kind === 'array'
      ? own.map((each) => readXml(each, dataType.elementType, options, onMisfit))
      : readXml(own[own.length - 1], dataType, options, onMisfit);
  });
}

const asStruct = (type: DataType): StructType => (type.kind === 'struct' ? type : structOf([field(OWN_TEXT, type)]));
const elementType = (type: DataType): DataType => (type.kind === 'array' ? type.elementType : type);

function merged(a: DataType, b: DataType): DataType {
  if (a.kind === 'void' || b.kind === 'void') return a.kind === 'void' ? b : a;
  if (a.kind === 'array' || b.kind === 'array') return arrayOf(merged(elementType(a), elementType(b)));
  if (a.kind !== 'struct' && b.kind !== 'struct') return widerType(a, b, true, 'decimals') ?? STRING;
  return structFrom(
    [a, b].flatMap((type) => asStruct(type).fields.map(({ name, dataType }): [string, DataType] => [name, dataType])),
    merged,
  );
}

function structFrom(parts: [string, DataType][], combine: typeof merged): StructType {
  const types = new Map<string, DataType>();
  for (const [name, type] of parts)
    types.set(name, types.has(name) ? combine(types.get(name) as DataType, type) : type);
  return structOf([...types].sort(([a], [b]) => (a < b ? -1 : 1)).map(([name, type]) => field(name, type)));
}

/** An element with nothing in it has the type `void`. */
function inferXmlType(part: Part, options: Options): DataType {
  const [text, parts] = [ownText(part), partsOf(part, options)];
  const fits = (type: DataType): boolean =>
    type === BOOLEAN ? /^(true|false)$/i.test(text) : textReader(type, options)(text) !== null;
  const own = text ? ([LONG, DOUBLE, BOOLEAN, DATE, TIMESTAMP].find(fits) ?? STRING) : VOID;
  if (parts.length === 0) return own;
  const types = parts.map(([name, each]): [string, DataType] => [name, inferXmlType(each, options)]);
  return structFrom(text ? [...types, [OWN_TEXT, own]] : types, (a, b) => arrayOf(merged(elementType(a), b)));
}

function withoutVoid(type: DataType): DataType {
  if (type.kind === 'array') return arrayOf(withoutVoid(type.elementType));
  if (type.kind !== 'struct') return type.kind === 'void' ? STRING : type;
  return structOf(type.fields.map(({ name, dataType }) => field(name, withoutVoid(dataType))));
}

export const inferXmlSchema = (rows: XmlElement[], options: Options): StructType =>
  withoutVoid(
    rows.reduce<DataType>((type, row) => merged(type, inferXmlType(row, options)), structOf([])),
  ) as StructType;

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** The lines of the elements that stand for a value: none for NULL, and one element for each item of an array. */
export function xmlLines(name: string, value: Value, type: DataType, options: Options): string[] {
  const text = (each: Value, own: DataType, special: RegExp): string =>
    textWriter(own, options)(each).replace(special, (mark) => ENTITIES[mark]);
  if (value === null) return [];
  if (type.kind === 'map') throw unsupported('Writing a map as XML');
  if (type.kind === 'array')
    return (value as Value[]).flatMap((each) => xmlLines(name, each, type.elementType, options));
  if (type.kind !== 'struct') return [`<${name}>${text(value, type, /[&<>]/g)}</${name}>`];
  let [opening, inside] = [name, ''];
  const children = type.fields.flatMap(({ name: inner, dataType }, at) => {
    const each = (value as Value[])[at];
    if (each === null || !inner.startsWith('_')) return xmlLines(inner, each, dataType, options);
    if (inner === OWN_TEXT) inside = text(each, dataType, /[&<>]/g);
    else opening += ` ${inner.slice(1)}="${text(each, dataType, /[&<>"]/g)}"`;
    return [];
  });
  if (children.length === 0) return [inside ? `<${opening}>${inside}</${name}>` : `<${opening}/>`];
  return [`<${opening}>${inside}`, ...children.map((line) => `    ${line}`), `</${name}>`];
}

// The classes that the language itself refers to.
import { classNamed } from '../declarations/library.ts';
import { classType, nameOf, type ClassType, type Type } from './types.ts';

const JAVA_LANG = new Set(['String', 'Throwable', 'Class']);

/** `name` is in the package `scala` or `java.lang`, or else is given in full. */
export const standard = (name: string, ...args: Type[]): ClassType =>
  classType(classNamed(name.includes('.') ? name : `${JAVA_LANG.has(name) ? 'java.lang' : 'scala'}.${name}`), ...args);

export const functionType = (params: Type[], result: Type): Type =>
  standard(`Function${params.length}`, ...params, result);
export const tupleType = (items: Type[]): Type => standard(`Tuple${items.length}`, ...items);
export const seqType = (item: Type): Type => standard('scala.collection.Seq', item);

/** Narrowest first. A Char widens to an Int, but nothing widens to a Char. */
export const NUMERIC = ['Byte', 'Short', 'Char', 'Int', 'Long', 'Float', 'Double'];

export const isNumeric = (type: Type): boolean => NUMERIC.includes(nameOf(type));
export const isFractional = (type: Type): boolean => nameOf(type) === 'Double' || nameOf(type) === 'Float';
export const isPrimitive = (type: Type): boolean => isNumeric(type) || ['Boolean', 'Unit'].includes(nameOf(type));
export const isTop = (type: Type): boolean => ['Any', 'AnyVal', 'AnyRef'].includes(nameOf(type));

const BOXES: Record<string, string | undefined> = {
  Integer: 'Int',
  'java.lang.Long': 'Long',
  'java.lang.Double': 'Double',
  'java.lang.Float': 'Float',
  'java.lang.Boolean': 'Boolean',
};

/** The primitive that one of Java's boxes holds, if it is not null. They look the same at run time. */
export function primitiveIn(type: Type): Type | undefined {
  const name = BOXES[nameOf(type)];
  return name ? standard(name) : undefined;
}

export const widensTo = (from: Type, to: Type): boolean =>
  isNumeric(from) && nameOf(to) !== 'Char' && NUMERIC.indexOf(nameOf(from)) < NUMERIC.indexOf(nameOf(to));

/** JavaScript for the value that a field or an array of this type starts with. */
export function zeroOf(type: Type): string {
  const zeros: Record<string, string> = {
    Double: '#double(0)',
    Float: '#float(0)',
    Char: '"\\0"',
    Boolean: 'false',
    Unit: 'undefined',
  };
  return zeros[nameOf(type)] ?? (isNumeric(type) ? '0' : 'null');
}

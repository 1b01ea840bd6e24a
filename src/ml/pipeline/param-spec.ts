// How a parameter is declared. One declaration gives the setters, checks and help of both languages.
import { SparkError } from '../../engine/spark-error.ts';
import { preview } from '../../rdd/records/preview.ts';
import { Vector } from '../linalg/vector.ts';

const isString = (value: unknown): boolean => typeof value === 'string';
const isNumber = (value: unknown): boolean => typeof value === 'number';
const listOf = (test: (item: unknown) => boolean) => (value: unknown) => Array.isArray(value) && value.every(test);

const KINDS = {
  int: { wanted: 'a whole number', test: Number.isInteger },
  long: { wanted: 'a whole number', test: (value: unknown) => typeof value === 'bigint' || Number.isInteger(value) },
  float: { wanted: 'a number', test: isNumber },
  boolean: { wanted: 'true or false', test: (value: unknown) => typeof value === 'boolean' },
  string: { wanted: 'a string', test: isString },
  ints: { wanted: 'an array of whole numbers', test: listOf(Number.isInteger) },
  floats: { wanted: 'an array of numbers', test: listOf(isNumber) },
  floatLists: { wanted: 'an array of arrays of numbers', test: listOf(listOf(isNumber)) },
  strings: { wanted: 'an array of strings', test: listOf(isString) },
  vector: { wanted: 'a vector', test: (value: unknown) => value instanceof Vector },
  object: { wanted: 'an object', test: (value: unknown) => typeof value === 'object' && value !== null },
};

export interface Rule<Value> {
  wanted: string;
  test(value: Value): boolean;
}

/** `Value` includes undefined where there is no default. */
export interface ParamSpec<Value = unknown> {
  kind: keyof typeof KINDS;
  doc: string;
  fallback: Value;
  rule?: Rule<NonNullable<Value>>;
  isForRdds?: boolean;
}

export type Specs = Record<string, ParamSpec>;
export type Settings<S extends Specs> = { [Name in keyof S]: S[Name]['fallback'] };

interface Declare<Value> {
  (doc: string): ParamSpec<Value | undefined>;
  (doc: string, fallback: Value, rule?: Rule<Value>): ParamSpec<Value>;
  (doc: string, fallback: undefined, rule: Rule<Value>): ParamSpec<Value | undefined>;
}

const ofKind = <Value>(kind: ParamSpec['kind']) =>
  ((doc: string, fallback?: Value, rule?: Rule<Value>) => ({ kind, doc, fallback, rule })) as Declare<Value>;

export const int = ofKind<number>('int');
export const long = ofKind<number | bigint>('long');
export const float = ofKind<number>('float');
export const flag = ofKind<boolean>('boolean');
export const text = ofKind<string>('string');
export const ints = ofKind<number[]>('ints');
export const floats = ofKind<number[]>('floats');
export const floatLists = ofKind<number[][]>('floatLists');
export const texts = ofKind<string[]>('strings');
export const vector = ofKind<Vector>('vector');
export const object = <Value>(doc: string): ParamSpec<Value | undefined> => ofKind<Value>('object')(doc);

/** An option of `pyspark.mllib`, which the stages of `pyspark.ml` do not show. */
export const forRdds = <Value>(spec: ParamSpec<Value>): ParamSpec<Value> => ({ ...spec, isForRdds: true });

export const oneOf = (options: readonly string[]): Rule<string> => ({
  wanted: `one of ${options.join(', ')}`,
  test: (value) => options.includes(value),
});

/** The first option is the default. */
export const choice = <const Option extends string>(doc: string, options: readonly Option[]): ParamSpec<Option> => ({
  kind: 'string',
  doc: `${doc} One of ${options.join(', ')}.`,
  fallback: options[0],
  rule: oneOf(options),
});

export const atLeast = (least: number): Rule<number> => ({
  wanted: `at least ${least}`,
  test: (value) => value >= least,
});

export const between = (least: number, most: number): Rule<number> => ({
  wanted: `from ${least} to ${most}`,
  test: (value) => value >= least && value <= most,
});

export const POSITIVE: Rule<number> = { wanted: 'above 0', test: (value) => value > 0 };
export const SHARE: Rule<number> = { wanted: 'above 0 and at most 1', test: (value) => value > 0 && value <= 1 };

export function checkValue(owner: string, name: string, { kind, rule }: ParamSpec, value: unknown): void {
  const complaint = (wanted: string): string =>
    `${owner} parameter ${name} given invalid value ${preview(value)}. It must be ${wanted}.`;
  if (!KINDS[kind].test(value)) throw new TypeError(complaint(KINDS[kind].wanted));
  if (rule && !rule.test(value as never)) throw new SparkError(complaint(rule.wanted));
}

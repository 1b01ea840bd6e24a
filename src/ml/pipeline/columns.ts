// How a stage says which columns it reads and adds, and the errors for columns of the wrong kind.
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/ml.ts';
import { isNumeric, type DataType, type Field, type Metadata } from '../../sql/types/data-type.ts';
import { checkSize, type Vector } from '../linalg/vector.ts';
import type { Params } from './params.ts';
import { simpleString } from '../../sql/types/type-text.ts';

export type Schema = readonly Field[];

const FORMS = {
  number: { wanted: 'numeric', test: (type: DataType) => isNumeric(type) || type.kind === 'boolean' },
  string: { wanted: 'a string', test: ({ kind }: DataType) => kind === 'string' },
  /** Read as a string. */
  category: {
    wanted: 'a string or numeric',
    test: (type: DataType) => type.kind === 'string' || FORMS.number.test(type),
  },
  strings: {
    wanted: 'an array of strings, such as a Tokenizer makes',
    test: (type: DataType) => type.kind === 'array' && type.elementType.kind === 'string',
  },
  array: { wanted: 'an array, such as a Tokenizer makes', test: ({ kind }: DataType) => kind === 'array' },
  vector: {
    wanted: 'a vector, such as a VectorAssembler makes',
    test: (type: DataType) => type.kind === 'udt' && type.name === 'vector',
  },
  numbers: {
    wanted: 'an array of numbers',
    test: (type: DataType) => type.kind === 'array' && isNumeric(type.elementType),
  },
} as Record<Form, { wanted: string; test(type: DataType): boolean }>;

export type Form = 'number' | 'string' | 'category' | 'strings' | 'array' | 'vector' | 'numbers';

/** A column that has been checked, and the form in which it is read. */
export interface Input extends Field {
  form: Form;
}

export interface NewColumn {
  name: string;
  dataType: DataType;
  metadata?: Metadata;
  /** What the computed values are then cast to. */
  castTo?: DataType;
  inputs: Input[];
  compute(...values: never[]): unknown;
  /** Otherwise a NULL input is an error. */
  takesNull?: boolean;
  /** Rows for which `compute` gives null are dropped. */
  dropsNull?: boolean;
  /** Otherwise a column of its name must not exist yet. */
  replaces?: boolean;
}

export const columnName = (name: string): string => `column '${name}'`;

export const findField = (schema: Schema, name: string): Field | undefined =>
  schema.find((field) => field.name === name) ??
  schema.find((field) => field.name.toLowerCase() === name.toLowerCase());

export const hasForm = ({ dataType }: Field, form: Form): boolean => FORMS[form].test(dataType);

/** The column, in the first of these forms that it has. */
export function inputOf(stage: { kind: string }, schema: Schema, name: string, ...forms: Form[]): Input {
  const field = findField(schema, name);
  if (!field) {
    const names = schema.map((each) => each.name).join(', ');
    throw new SparkError(errors.missingColumn(stage.kind, columnName(name), names));
  }
  const form = forms.find((each) => hasForm(field, each));
  if (form) return { ...field, form };
  const wanted = forms.map((each) => FORMS[each].wanted).join(', or ');
  const hint = field.dataType.kind === 'string' && forms.includes('number') ? ' Cast it, or use a StringIndexer.' : '';
  throw new SparkError(
    errors.wrongColumnType(stage.kind, columnName(name), wanted, simpleString(field.dataType), hint),
  );
}

/** Pairs of an input and an output column, from `inputCols` and `outputCols` or their singular forms. */
export function columnPairs(stage: Params): [input: string, output: string][] {
  if (!stage.hasParam('inputCols') || !stage.isSet('inputCols'))
    return [[stage.getOrDefault('inputCol'), stage.getOrDefault('outputCol')]];
  const [inputs, outputs] = [stage.getOrDefault<string[]>('inputCols'), stage.getOrDefault<string[]>('outputCols')];
  if (stage.isSet('inputCol') || inputs.length !== outputs.length) {
    throw new SparkError(errors.needsColumns(stage.kind));
  }
  return inputs.map((input, at) => [input, outputs[at]]);
}

type Output = Omit<NewColumn, 'name' | 'inputs'>;

/** The columns of a stage that makes each output from one input. */
export function oneToOne(
  stage: Params,
  schema: Schema,
  forms: Form | Form[],
  output: (input: Input, position: number) => Output,
): NewColumn[] {
  return columnPairs(stage).map(([from, name], position) => {
    const input = inputOf(stage, schema, from, ...[forms].flat());
    return { name, inputs: [input], ...output(input, position) };
  });
}

/** Wraps a function of vectors of one size. */
export function ofSize<Result>(
  size: number,
  column: string,
  f: (vector: Vector) => Result,
): (vector: Vector) => Result {
  const what = `a vector in ${columnName(column)}`;
  return (vector) => f(checkSize(vector, size, what));
}

/** Puts off costly preparation until the first row, so that the driver never does it. */
export function prepared<Value, Result>(prepare: () => (value: Value) => Result): (value: Value) => Result {
  let f: ((value: Value) => Result) | undefined;
  return (value) => (f ??= prepare())(value);
}

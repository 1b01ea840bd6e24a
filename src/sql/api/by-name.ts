// Fits values to a type whose structs may list their fields in another order, at any depth. A cast goes by position.
import { literal } from '../expressions/expression.ts';
import { call, nameOf, type Syntax } from '../expressions/syntax.ts';
import { containsType, STRING, VOID, type DataType, type Field } from '../types/data-type.ts';

/** A value and its type. `path` leads to it from its column. */
export interface Part {
  value: Syntax;
  type: DataType;
  nullable: boolean;
  path: string[];
}

export interface Fitting {
  isSameName(a: string, b: string): boolean;
  /** What a part becomes that has no struct to rearrange. */
  plain(part: Part, wanted: DataType): Syntax;
  /** These may refuse a field that is found, or one that is not wanted. */
  found?(part: Part, wanted: Field): void;
  unwanted?(own: Field): void;
  /** The value of a field that is not found. */
  missing(wanted: Field, among: Field[]): Syntax;
}

const hasStruct = (type: DataType): boolean => containsType(type, ({ kind }) => kind === 'struct');

/** The value for each wanted field, from the fields of a row or of a struct. */
export function fieldsByName(own: Field[], partAt: (at: number) => Part, wanted: Field[], fitting: Fitting): Syntax[] {
  for (const field of own)
    if (!wanted.some(({ name }) => fitting.isSameName(name, field.name))) fitting.unwanted?.(field);
  return wanted.map((field) => {
    const at = own.findIndex(({ name }) => fitting.isSameName(name, field.name));
    if (at < 0) return fitting.missing(field, own);
    fitting.found?.(partAt(at), field);
    return fitByName(partAt(at), field.dataType, fitting);
  });
}

function fitByName(part: Part, wanted: DataType, fitting: Fitting): Syntax {
  const { value, type, path } = part;
  const each = (list: Syntax, from: DataType, to: DataType): Syntax => {
    const parameter = `item${path.length}`;
    const item = { value: nameOf(parameter), type: from, nullable: true, path: [...path, 'element'] };
    return call('transform', list, { kind: 'arrow', parameters: [parameter], body: fitByName(item, to, fitting) });
  };
  if (!hasStruct(type)) return fitting.plain(part, wanted);
  if (type.kind === 'array' && wanted.kind === 'array') return each(value, type.elementType, wanted.elementType);
  if (type.kind === 'map' && wanted.kind === 'map') {
    const keys = each(call('map_keys', value), type.keyType, wanted.keyType);
    return call('map_from_arrays', keys, each(call('map_values', value), type.valueType, wanted.valueType));
  }
  if (type.kind !== 'struct' || wanted.kind !== 'struct') return fitting.plain(part, wanted);
  const partAt = (at: number): Part => {
    const { name, dataType, nullable } = type.fields[at];
    return { value: call('get_item', value, literal(name, STRING)), type: dataType, nullable, path: [...path, name] };
  };
  const values = fieldsByName(type.fields, partAt, wanted.fields, fitting);
  const struct = call('named_struct', ...wanted.fields.flatMap(({ name }, at) => [literal(name, STRING), values[at]]));
  return part.nullable ? call('if', call('isnull', value), literal(null, VOID), struct) : struct;
}

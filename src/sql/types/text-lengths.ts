// CHAR and VARCHAR. As in Spark, such a column is a string, and its metadata has the type as it was declared.
import { arrayOf, containsType, mapOf, STRING, structOf, type DataType, type Field } from './data-type.ts';
import { sqlName } from './type-text.ts';

export const DECLARED_TYPE = '__CHAR_VARCHAR_TYPE_STRING';

export function withoutLengths(type: DataType): DataType {
  if (type.kind === 'array') return arrayOf(withoutLengths(type.elementType), type.containsNull);
  if (type.kind === 'map')
    return mapOf(withoutLengths(type.keyType), withoutLengths(type.valueType), type.valueContainsNull);
  if (type.kind !== 'struct') return 'length' in type ? STRING : type;
  return structOf(type.fields.map((each) => ({ ...each, dataType: withoutLengths(each.dataType) })));
}

/** A table's column, from its declaration. */
export function asColumn(declared: Field): Field {
  const { dataType, metadata } = declared;
  if (!containsType(dataType, (type) => 'length' in type)) return declared;
  const noted = { ...metadata, [DECLARED_TYPE]: sqlName(dataType) };
  return { ...declared, dataType: withoutLengths(dataType), metadata: noted };
}

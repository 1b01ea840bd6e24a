// SQL's types are plain data. This is how Scala builds them and prints them.
import { DataFrame } from '../../../sql/api/data-frame.ts';
import * as T from '../../../sql/types/data-type.ts';
import { simpleString } from '../../../sql/types/type-text.ts';
import { raise } from '../../library/exceptions.ts';
import { customTexts } from '../../library/values.ts';

export const isDataType = (value: unknown): value is T.DataType =>
  value?.constructor === Object && 'kind' in (value as object);
const isField = (value: object): value is T.Field => value.constructor === Object && 'dataType' in value;

const NAMES: Partial<Record<T.DataType['kind'], string>> = {
  void: 'Null',
  timestamp_ntz: 'TimestampNTZ',
  interval: 'CalendarInterval',
};

const fieldText = ({ name, dataType, nullable }: T.Field): string =>
  `StructField(${name},${typeText(dataType)},${nullable})`;

export function typeText(type: T.DataType): string {
  if (type.kind === 'struct') return `StructType(${type.fields.map(fieldText)})`;
  if (type.kind === 'array') return `ArrayType(${typeText(type.elementType)},${type.containsNull})`;
  if (type.kind === 'map')
    return `MapType(${typeText(type.keyType)},${typeText(type.valueType)},${type.valueContainsNull})`;
  if (type.kind === 'decimal') return `DecimalType(${type.precision},${type.scale})`;
  return `${NAMES[type.kind] ?? type.kind[0].toUpperCase() + type.kind.slice(1)}Type`;
}

/** `name` is Scala's, such as `IntegerType`. */
export const simpleType = (name: string): T.DataType =>
  Object.values<unknown>(T).find((each) => isDataType(each) && typeText(each) === name) as T.DataType;

export const describedField = (
  name: string,
  type: T.DataType,
  nullable: boolean,
  metadata?: T.Field['metadata'],
): T.Field => ({
  ...T.field(name, type, nullable),
  ...(metadata && { metadata }),
});

export const changedField = (
  field: T.Field,
  name = field.name,
  dataType = field.dataType,
  nullable = field.nullable,
): T.Field => ({ ...field, name, dataType, nullable });

export const withField = ({ fields }: T.StructType, field: T.Field): T.StructType => T.structOf([...fields, field]);

export function fieldIndex({ fields }: T.StructType, name: string): number {
  const index = fields.findIndex((field) => field.name === name);
  return index >= 0 ? index : raise('IllegalArgumentException', `[FIELD_NOT_FOUND] No such struct field \`${name}\`.`);
}

export const fieldNamed = (schema: T.StructType, name: string): T.Field => schema.fields[fieldIndex(schema, name)];

/** Spark names two fields, and counts the rest. */
function briefly(fields: T.Field[]): string {
  const shown = fields
    .slice(0, 2)
    .map(
      ({ name, dataType }) =>
        `${name}: ${dataType.kind === 'struct' ? `struct<${briefly(dataType.fields)}>` : simpleString(dataType)}`,
    );
  const more = fields.length - 2;
  return shown.join(', ') + (more > 0 ? ` ... ${more} more field${more > 1 ? 's' : ''}` : '');
}

customTexts.push((value) =>
  value instanceof DataFrame
    ? `[${briefly(value.schema.fields)}]`
    : isDataType(value)
      ? typeText(value)
      : isField(value)
        ? fieldText(value)
        : undefined,
);

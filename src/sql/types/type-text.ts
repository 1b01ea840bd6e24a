// The ways in which Spark prints a type.
import type { DataType, StructType } from './data-type.ts';

const SQL_NAMES: Record<string, string> = { byte: 'tinyint', short: 'smallint', integer: 'int', long: 'bigint' };

/** As in `printSchema`: `long`, `array`. */
export function typeName(type: DataType): string {
  switch (type.kind) {
    case 'decimal':
      return `decimal(${type.precision},${type.scale})`;
    case 'dayTime':
    case 'yearMonth':
      return type.start === type.end ? `interval ${type.start}` : `interval ${type.start} to ${type.end}`;
    case 'udt':
      return type.name;
    default:
      return 'length' in type ? `${type.isPadded ? 'char' : 'varchar'}(${type.length})` : type.kind;
  }
}

/** As in `dtypes`: `bigint`, `array<string>`. */
export function simpleString(type: DataType): string {
  switch (type.kind) {
    case 'array':
      return `array<${simpleString(type.elementType)}>`;
    case 'map':
      return `map<${simpleString(type.keyType)},${simpleString(type.valueType)}>`;
    case 'struct':
      return `struct<${type.fields.map(({ name, dataType }) => `${name}:${simpleString(dataType)}`)}>`;
    default:
      return SQL_NAMES[type.kind] ?? typeName(type);
  }
}

export const quoteName = (name: string): string => `\`${name.replaceAll('`', '``')}\``;
const quoteIfNeeded = (name: string): string => (/^[A-Za-z_]\w*$/.test(name) ? name : quoteName(name));

/** As in SQL text and messages: `BIGINT`, `ARRAY<STRING>`. */
export function sqlName(type: DataType): string {
  switch (type.kind) {
    case 'array':
      return `ARRAY<${sqlName(type.elementType)}>`;
    case 'map':
      return `MAP<${sqlName(type.keyType)}, ${sqlName(type.valueType)}>`;
    case 'struct':
      return `STRUCT<${type.fields.map((each) => `${quoteIfNeeded(each.name)}: ${sqlName(each.dataType)}`).join(', ')}>`;
    default:
      return 'length' in type ? typeName(type) : simpleString(type).toUpperCase();
  }
}

export const ddlOf = ({ fields }: StructType): string =>
  fields
    .map((each) => `${quoteIfNeeded(each.name)} ${sqlName(each.dataType)}${each.nullable ? '' : ' NOT NULL'}`)
    .join();

function partsOf(type: DataType): [name: string, type: DataType, note: string][] {
  if (type.kind === 'array') return [['element', type.elementType, ` (containsNull = ${type.containsNull})`]];
  if (type.kind === 'struct') {
    return type.fields.map(({ name, dataType, nullable }) => [name, dataType, ` (nullable = ${nullable})`]);
  }
  if (type.kind !== 'map') return [];
  return [
    ['key', type.keyType, ''],
    ['value', type.valueType, ` (valueContainsNull = ${type.valueContainsNull})`],
  ];
}

export function treeString(schema: StructType, levels = Infinity): string {
  const lines = (type: DataType, depth: number): string[] =>
    partsOf(type).flatMap(([name, inner, note]) => [
      ` |${'    |'.repeat(depth)}-- ${name}: ${typeName(inner)}${note}\n`,
      ...(depth + 1 === levels ? [] : lines(inner, depth + 1)),
    ]);
  return `root\n${lines(schema, 0).join('')}`;
}

import type { LogicalType, SchemaElement } from 'hyparquet';

/** What a column's values mean. Older files say it in one word, which is put in the newer form. */
export function annotationOf(element: SchemaElement): LogicalType | undefined {
  const { logical_type: logical, converted_type: word, precision = 0, scale = 0 } = element;
  if (logical?.type || !word) return logical?.type === 'NULL' ? undefined : logical;
  if (word === 'DECIMAL') return { type: 'DECIMAL', precision, scale };
  const [type, detail] = word.split('_');
  if (type.endsWith('INT')) return { type: 'INTEGER', bitWidth: Number(detail), isSigned: type === 'INT' };
  return { type: type === 'UTF8' ? 'STRING' : type, unit: detail, isAdjustedToUTC: true } as LogicalType;
}

/** As in `INT32`, `INT32 (UINT_8)` and `INT64 (TIMESTAMP_NANOS)`. */
export function describeStored(element: SchemaElement): string {
  const annotation = annotationOf(element);
  if (!annotation) return String(element.type);
  const meaning =
    annotation.type === 'INTEGER'
      ? `${annotation.isSigned ? '' : 'U'}INT_${annotation.bitWidth}`
      : annotation.type === 'TIMESTAMP'
        ? `TIMESTAMP_${annotation.unit}`
        : annotation.type;
  return `${element.type} (${meaning})`;
}

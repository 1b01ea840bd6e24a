// Spark notes a file's schema in its footer, as JSON. That keeps what Parquet has no word for: intervals and vectors.
// oxlint-disable-next-line import/no-unassigned-import -- `spark.read` cannot wait for the library that defines vectors.
import '../../../ml/pipeline/vector-types.ts';
import { parseType } from '../../parser/types.ts';
import * as T from '../../types/data-type.ts';
import { typeName } from '../../types/type-text.ts';
import { definitionOf, findUserType } from '../../types/user-types.ts';

export const SPARK_SCHEMA_KEY = 'org.apache.spark.sql.parquet.row.metadata';

type JsonField = { name: string; type: JsonType; nullable: boolean; metadata?: T.Metadata };
type JsonType =
  | string
  | { type: 'array'; elementType: JsonType; containsNull: boolean }
  | { type: 'map'; keyType: JsonType; valueType: JsonType; valueContainsNull: boolean }
  | { type: 'struct'; fields: JsonField[] }
  | { type: 'udt'; class?: string; pyClass: string; sqlType: JsonType };

export function toSparkJson(type: T.DataType): JsonType {
  switch (type.kind) {
    case 'array':
      return { type: 'array', elementType: toSparkJson(type.elementType), containsNull: type.containsNull };
    case 'map': {
      const [keyType, valueType] = T.innerTypes(type).map(toSparkJson);
      return { type: 'map', keyType, valueType, valueContainsNull: type.valueContainsNull };
    }
    case 'struct': {
      const fields = type.fields.map(({ name, dataType, nullable, metadata = {} }) => ({
        name,
        type: toSparkJson(dataType),
        nullable,
        metadata,
      }));
      return { type: 'struct', fields };
    }
    case 'udt': {
      const { jvmClass, pyClass, sqlType } = definitionOf(type);
      return { type: 'udt', class: jvmClass, pyClass, sqlType: toSparkJson(sqlType) };
    }
    default:
      return typeName(type);
  }
}

/** NULL is allowed everywhere in the result. A user-defined type that is not known here is read as it is stored. */
export function fromSparkJson(json: JsonType): T.DataType {
  if (typeof json === 'string') return parseType(json);
  switch (json.type) {
    case 'array':
      return T.arrayOf(fromSparkJson(json.elementType));
    case 'map':
      return T.mapOf(fromSparkJson(json.keyType), fromSparkJson(json.valueType));
    case 'struct':
      return T.structOf(
        json.fields.map(({ name, type, metadata = {} }) => ({
          ...T.field(name, fromSparkJson(type)),
          ...(Object.keys(metadata).length > 0 && { metadata }),
        })),
      );
    case 'udt':
      return (
        findUserType(({ jvmClass }) => jvmClass === json.class?.replace('.mllib.', '.ml.')) ??
        fromSparkJson(json.sqlType)
      );
  }
}

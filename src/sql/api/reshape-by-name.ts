// DataFrame methods that match columns, and the fields of structs, by name.
import type { Site } from '../../engine/events/schema.ts';
import { errors } from '../../messages/en/errors/sql.ts';
import { sameName } from '../analyzer/environment.ts';
import { AnalysisException } from '../errors.ts';
import { literal } from '../expressions/expression.ts';
import { convert, type Syntax } from '../expressions/syntax.ts';
import { canAssign } from '../types/assignment.ts';
import { arrayOf, structOf, VOID, type DataType, type Field, type StructType } from '../types/data-type.ts';
import { sqlName } from '../types/type-text.ts';
import { fieldsByName, type Fitting, type Part } from './by-name.ts';
import type { Frame } from './frame.ts';

const namesOf = (fields: Field[]): string => fields.map(({ name }) => name).join(', ');

const matcherOf =
  ({ state: { namespace } }: Frame): Fitting['isSameName'] =>
  (a, b) =>
    sameName(a, b, namespace);

function selectByName(frame: Frame, site: Site | null, wanted: Field[], fitting: Fitting): Frame {
  const partAt = (at: number): Part => {
    const column = frame.output[at];
    return { value: column, type: column.type, nullable: column.nullable, path: [column.name] };
  };
  const items = fieldsByName(frame.schema.fields, partAt, wanted, fitting).map((arg, at): Syntax => {
    const { name, metadata } = wanted[at];
    const isKept = arg.kind === 'attribute' && arg.name === name && Object.keys(metadata ?? {}).length === 0;
    return isKept ? arg : { kind: 'as', arg, names: [name], metadata };
  });
  return frame.derive(site, 'select', { items });
}

/** `DataFrame.to`. What may be NULL and is missing is NULL, and values are cast only as a table would store them. */
export function toSchema(frame: Frame, site: Site | null, { fields }: StructType): Frame {
  return selectByName(frame, site, fields, {
    isSameName: matcherOf(frame),
    plain({ value, type, path }, wanted) {
      if (canAssign(type, wanted)) return convert(value, wanted);
      const message = errors.wrongType(path.join('.'), sqlName(type), sqlName(wanted));
      throw new AnalysisException('INVALID_COLUMN_OR_FIELD_DATA_TYPE', message);
    },
    found({ nullable, path }, wanted) {
      if (nullable && !wanted.nullable)
        throw new AnalysisException(
          'NULLABLE_COLUMN_OR_FIELD',
          `${path.join('.')} may be NULL, but the schema forbids that.`,
        );
    },
    missing({ name, dataType, nullable }, among) {
      if (nullable) return literal(null, dataType);
      const message = `There is no column or field \`${name}\` among (${namesOf(among)}), and it may not be NULL.`;
      throw new AnalysisException('UNRESOLVED_COLUMN.WITH_SUGGESTION', message);
    },
  });
}

/** Puts the fields of structs in a table's order, for an insertion by name. Each must have its match. */
export function inOrderOf(frame: Frame, site: Site | null, columns: Field[]): Frame {
  const refuse = (condition: string, message: string): never => {
    throw new AnalysisException(`INCOMPATIBLE_DATA_FOR_TABLE.${condition}`, message);
  };
  return selectByName(frame, site, columns, {
    isSameName: matcherOf(frame),
    plain: ({ value }) => value,
    unwanted: ({ name }) => refuse('EXTRA_STRUCT_FIELDS', `The table has no field \`${name}\`.`),
    missing: ({ name }, among) =>
      refuse('CANNOT_FIND_DATA', `The table's field \`${name}\` is not among (${namesOf(among)}).`),
  });
}

/** The first type, with the fields that only the second has at the end of its structs. */
function withFieldsOf(type: DataType, other: DataType | undefined, isSameName: Fitting['isSameName']): DataType {
  if (type.kind === 'array' && other?.kind === 'array')
    return arrayOf(withFieldsOf(type.elementType, other.elementType, isSameName));
  if (type.kind !== 'struct' || other?.kind !== 'struct') return type;
  const find = ({ fields }: StructType, name: string): Field | undefined =>
    fields.find((own) => isSameName(own.name, name));
  return structOf([
    ...type.fields.map((own) => ({
      ...own,
      dataType: withFieldsOf(own.dataType, find(other, own.name)?.dataType, isSameName),
    })),
    ...other.fields.filter(({ name }) => !find(type, name)),
  ]);
}

export function unionByName(frame: Frame, site: Site | null, other: Frame, allowsMissing: boolean): Frame {
  const fitting: Fitting = {
    isSameName: matcherOf(frame),
    plain: ({ value }) => value,
    missing({ name }, among) {
      if (allowsMissing) return literal(null, VOID);
      const message = `Cannot resolve column name "${name}" among (${namesOf(among)}).`;
      throw new AnalysisException('UNRESOLVED_COLUMN_AMONG_FIELD_NAMES', message);
    },
  };
  const { fields } = withFieldsOf(frame.schema, other.schema, fitting.isSameName) as StructType;
  const [left, right] = [frame, other].map((side) => selectByName(side, site, fields, fitting));
  return left.derive(site, 'setOperation', { operator: 'union', keepsDuplicates: true }, right);
}

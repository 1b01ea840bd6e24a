// A table's columns as Spark's, and its rows as a query's values.
import { AnalysisException } from '../errors.ts';
import { parseColumns } from '../parser/types.ts';
import { field, TIMESTAMP, TIMESTAMP_NTZ, type Field } from '../types/data-type.ts';
import { asColumn } from '../types/text-lengths.ts';
import { casterOf } from '../values/cast.ts';
import type { Value } from '../values/value.ts';
import type { Scan } from './calls.ts';
import type { Cell, Mapping, ServerColumn } from './dialect.ts';
import type { JdbcSettings } from './settings.ts';

const mappingOf = (settings: JdbcSettings, column: ServerColumn): Mapping =>
  settings.dialect.mappingOf(column, settings.flag('preferTimestampNTZ', false) ? TIMESTAMP_NTZ : TIMESTAMP);

/** The columns that an option such as `customSchema` declares. */
export function declaredIn(settings: JdbcSettings, option: string): Field[] {
  const text = settings.text(option);
  return text ? parseColumns(text) : [];
}

export function schemaOf(settings: JdbcSettings, columns: ServerColumn[]): Field[] {
  const custom = declaredIn(settings, 'customSchema');
  return columns.map((column, at) => {
    const isNamed = ({ name }: { name: string }): boolean => settings.isSameName(name, column.name);
    if (columns.findIndex(isNamed) < at)
      throw new AnalysisException('COLUMN_ALREADY_EXISTS', `The query has the column \`${column.name}\` twice.`);
    return asColumn(field(column.name, custom.find(isNamed)?.dataType ?? mappingOf(settings, column).type));
  });
}

export function rowReader(settings: JdbcSettings, { columns, fields }: Scan): (cells: Cell[]) => Value[] {
  const readers = columns.map((column, at) => {
    const { type, read } = mappingOf(settings, column);
    const toCustom = casterOf(type, fields[at].dataType, 'ansi', settings.address.zone);
    return (cell: Cell): Value => {
      const value = cell === null ? null : read(cell as never);
      return value === null ? null : toCustom(value);
    };
  });
  return (cells) => readers.map((read, at) => read(cells[at]));
}

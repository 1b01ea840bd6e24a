// The partitions that a table knows. Each is a folder, and is named by its path in the table's, such as `year=2024`.
import type { FileSystem } from '../../engine/files/file-system.ts';
import { childOf } from '../../engine/files/paths.ts';
import { errors } from '../../messages/en/errors/tables.ts';
import { environmentOf } from '../analyzer/analyze.ts';
import { castTo } from '../analyzer/calls.ts';
import { Resolver } from '../analyzer/resolver.ts';
import { storedIn } from '../analyzer/text-lengths.ts';
import type { SessionState } from '../api/session-state.ts';
import { evaluate } from '../codegen/evaluate.ts';
import { AnalysisException } from '../errors.ts';
import { literal, type Expr } from '../expressions/expression.ts';
import { folderName, folderOf } from '../files/folder-values.ts';
import type { PartitionSpec } from '../parser/definitions.ts';
import { quoted, type Table } from './entries.ts';
import { refreshTable } from './freshness.ts';

/** A partition column to which a statement gives one value. */
export interface FixedColumn {
  name: string;
  value: Expr;
  folder: string;
}

export function checkPartitioned(table: Table): void {
  if (table.partitionBy.length > 0) return;
  const message = errors.notPartitioned(quoted(table));
  throw new AnalysisException('INVALID_PARTITION_OPERATION.PARTITION_SCHEMA_IS_EMPTY', message);
}

/** In the order of the table's partition columns. */
export function fixedColumns({ namespace }: SessionState, table: Table, spec: PartitionSpec): FixedColumn[] {
  const keys = table.schema.fields.filter(({ name }) => table.partitionBy.includes(name));
  const stray = spec.find(([given]) => !keys.some(({ name }) => name.toLowerCase() === given.toLowerCase()));
  if (stray) {
    const message = errors.notAPartitionColumn(stray[0], quoted(table));
    throw new AnalysisException('PARTITIONS_NOT_FOUND', message);
  }
  const { semantics } = namespace;
  return keys.flatMap((key) => {
    const { name, dataType } = key;
    const [, syntax] = spec.find(([own]) => own.toLowerCase() === name.toLowerCase()) ?? [];
    if (!syntax) return [];
    const given = castTo(Resolver.over(environmentOf(namespace)).value(syntax), dataType, semantics);
    const value = evaluate(storedIn(key, given));
    return { name, value: literal(value, dataType), folder: folderOf(key, value, semantics.timeZone) };
  });
}

export const partitionsWith = (table: Table, fixed: FixedColumn[]): string[] =>
  [...table.partitions]
    .filter((partition) => fixed.every(({ folder }) => partition.split('/').includes(folder)))
    .sort();

export const partitionName = (fixed: FixedColumn[]): string => fixed.map(({ folder }) => folder).join('/');

export const noSuchPartition = (table: Table, fixed: FixedColumn[]): AnalysisException =>
  new AnalysisException('PARTITIONS_NOT_FOUND', errors.noPartition(quoted(table), partitionName(fixed)));

/** The partitions whose folders are there, whether the table knows them or not. */
export function partitionsOnDisk(files: FileSystem, { path, partitionBy }: Table): string[] {
  const isFolder = (partition: string): boolean => Boolean(files.stat(path + partition)?.isFolder);
  let found = [''];
  for (const column of partitionBy) {
    const start = folderName(column, '_').slice(0, -1).toLowerCase();
    found = found.filter(isFolder).flatMap((above) => {
      const names = files.list(path + above).filter((name) => name.toLowerCase().startsWith(start));
      return names.map((name) => `${above}/${name}`);
    });
  }
  return found.filter((partition) => partition && isFolder(partition)).map((partition) => partition.slice(1));
}

export function recoverPartitions(state: SessionState, table: Table): void {
  checkPartitioned(table);
  for (const partition of partitionsOnDisk(state.files, table)) table.partitions.add(partition);
  refreshTable(state, table);
}

export function addPartitions(state: SessionState, table: Table, specs: PartitionSpec[], isLenient: boolean): void {
  const partitions = specs.map((spec) => {
    const fixed = fixedColumns(state, table, spec);
    if (fixed.length < table.partitionBy.length) {
      const message = errors.partialPartition(quoted(table), table.partitionBy.join(', '));
      throw new AnalysisException('INVALID_PARTITION_OPERATION', message);
    }
    if (isLenient || !table.partitions.has(partitionName(fixed))) return partitionName(fixed);
    const message = errors.partitionExists(quoted(table), partitionName(fixed));
    throw new AnalysisException('PARTITIONS_ALREADY_EXIST', message);
  });
  for (const partition of partitions) {
    state.files.mkdir(childOf(table.path, partition));
    table.partitions.add(partition);
  }
  refreshTable(state, table);
}

/** An external table's files stay. */
export function dropPartitions(state: SessionState, table: Table, specs: PartitionSpec[], isLenient: boolean): void {
  const partitions = specs.flatMap((spec) => {
    const fixed = fixedColumns(state, table, spec);
    const found = partitionsWith(table, fixed);
    if (found.length === 0 && !isLenient) throw noSuchPartition(table, fixed);
    return found;
  });
  for (const partition of partitions) {
    if (table.kind === 'MANAGED') state.files.remove(childOf(table.path, partition));
    table.partitions.delete(partition);
  }
  refreshTable(state, table);
}

// Refuses, before any file is touched, a write that could not be read back.
import { errors } from '../../messages/en/errors/formats.ts';
import { sameName } from '../analyzer/environment.ts';
import { AnalysisException } from '../errors.ts';
import type { RuntimeConfig } from '../settings.ts';
import { containsType, isNested, type DataType, type Field, type StructType } from '../types/data-type.ts';
import { sqlName } from '../types/type-text.ts';
import type { Storage } from './storage.ts';

const MOST_BUCKETS = 100_000;

export function checkDistinctNames(columns: readonly { name: string }[], conf: RuntimeConfig): void {
  const isCaseSensitive = conf.flag('caseSensitive');
  const seen = new Set<string>();
  for (const { name } of columns) {
    const key = isCaseSensitive ? name : name.toLowerCase();
    if (seen.has(key)) {
      const message = errors.twinColumns(name);
      throw new AnalysisException('COLUMN_ALREADY_EXISTS', message);
    }
    seen.add(key);
  }
}

/** The positions of the columns that name folders. */
export function partitionKeys({ fields }: StructType, { partitionBy }: Storage, conf: RuntimeConfig): number[] {
  return partitionBy.map((given) => {
    const at = fields.findIndex(({ name }) => sameName(name, given, { isCaseSensitive: conf.flag('caseSensitive') }));
    if (at >= 0) return at;
    const message = errors.noPartitionColumn(given, fields.map(({ name }) => name).join(', '));
    throw new AnalysisException('UNRESOLVED_COLUMN.WITH_SUGGESTION', message);
  });
}

function checkKeys(keys: Field[], data: Field[]): void {
  const unfit = keys.find(({ dataType }) => isNested(dataType) || dataType.kind === 'interval');
  if (unfit) {
    const message = `The ${sqlName(unfit.dataType)} column \`${unfit.name}\` cannot name folders.`;
    throw new AnalysisException('INVALID_PARTITION_COLUMN_DATA_TYPE', message);
  }
  if (keys.length > 0 && data.length === 0) {
    const message = errors.allPartitionColumns();
    throw new AnalysisException('ALL_PARTITION_COLUMNS_NOT_ALLOWED', message);
  }
}

/** What to do about a type that a format cannot hold. */
function remedyFor(format: string, type: DataType): string | undefined {
  if (format === 'text') return type.kind === 'string' ? undefined : errors.oneTextColumn();
  if (format === 'csv' && isNested(type)) return errors.toJsonOrOther();
  if (format !== 'json' && containsType(type, ({ kind }) => kind === 'variant')) return errors.toJson();
  const isUnfit = containsType(type, ({ kind }) => kind === 'interval' || (format === 'csv' && kind === 'void'));
  return isUnfit ? errors.castIt() : undefined;
}

function checkData(format: string, data: Field[]): void {
  const isEmpty = (type: DataType): boolean => type.kind === 'struct' && type.fields.length === 0;
  if (data.length === 0 || data.some(({ dataType }) => containsType(dataType, isEmpty))) {
    const message = `The ${format} format cannot hold rows or structs that have no columns.`;
    throw new AnalysisException('EMPTY_SCHEMA_NOT_SUPPORTED_FOR_DATASOURCE', message);
  }
  for (const [at, { name, dataType }] of data.entries()) {
    const remedy = format === 'text' && at > 0 ? errors.oneColumn() : remedyFor(format, dataType);
    if (!remedy) continue;
    const message = errors.unfitColumn(format, sqlName(dataType), name, remedy);
    throw new AnalysisException('UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE', message);
  }
}

function checkBuckets({ buckets, partitionBy }: Storage): void {
  if (!buckets) return;
  if (buckets.columns.length === 0)
    throw new AnalysisException('SORT_BY_WITHOUT_BUCKETING', 'sortBy must be used together with bucketBy.');
  if (!(Number.isInteger(buckets.count) && buckets.count > 0 && buckets.count <= MOST_BUCKETS)) {
    const message = `The number of buckets must be from 1 to ${MOST_BUCKETS}, not ${buckets.count}.`;
    throw new AnalysisException('INVALID_BUCKET_COUNT', message);
  }
  const both = [...buckets.columns, ...buckets.sortBy].find((name) => partitionBy.includes(name));
  if (both === undefined) return;
  const message = `\`${both}\` is a partition column, so buckets can be neither made nor sorted by it.`;
  throw new AnalysisException('INVALID_BUCKET_COLUMN', message);
}

export function checkWritable(schema: StructType, storage: Storage, conf: RuntimeConfig): void {
  const keys = partitionKeys(schema, storage, conf).map((at) => schema.fields[at]);
  const data = schema.fields.filter((each) => !keys.includes(each));
  // CSV is read by position, so Spark lets it repeat a name.
  checkDistinctNames(storage.format === 'csv' ? keys : [...data, ...keys], conf);
  checkKeys(keys, data);
  checkData(storage.format, data);
  checkBuckets(storage);
}

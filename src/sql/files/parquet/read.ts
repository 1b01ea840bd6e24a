// Reads Parquet column by column: only the row groups of a split that may pass the filters, and
// of those only the leaves that are asked for.
import type { ColumnMetaData, RowGroup } from 'hyparquet';
import type { FileSystem } from '../../../engine/files/file-system.ts';
import { DamagedFileError } from '../../../engine/files/read-bytes.ts';
import type { FileSplit } from '../../../engine/files/splits.ts';
import { errors } from '../../../messages/en/errors/formats.ts';
import { Vector } from '../../columns/vector.ts';
import { SqlError } from '../../errors.ts';
import type { Attribute } from '../../expressions/expression.ts';
import { Batch, batchSizeAt } from '../../operators/batch.ts';
import type { Rows } from '../../operators/operator.ts';
import type { DataType, Field } from '../../types/data-type.ts';
import { simpleString } from '../../types/type-text.ts';
import { nameMatcher, type Options } from '../options.ts';
import { describeStored } from './annotation.ts';
import { fieldNamed, readColumn, type GroupReader } from './assemble.ts';
import { readFooter, readRawFooter, type RawFooter } from './footer.ts';
import { layoutIn, type StoredLeaf, type StoredNode } from './layout.ts';
import { checkCalendarsAgree, hasOldCalendar } from './old-calendar.ts';
import { readPages, type Page } from './pages.ts';
import { mayGive, type PushedFilters } from './skipping.ts';
import { ANYTHING, extentOf, ONLY_NULL, type Extent } from './statistics.ts';
import { converterOf, type Converter } from './values.ts';

/** Some writers give 0 for a dictionary that is not there. */
const startOf = (chunk: ColumnMetaData): number => Number(chunk.dictionary_page_offset || chunk.data_page_offset);

/** A row group belongs to the split that holds its middle. */
function isInSplit({ columns }: RowGroup, { start, end }: FileSplit): boolean {
  const chunks = columns.flatMap((column) => column.meta_data ?? []);
  const size = chunks.reduce((sum, chunk) => sum + Number(chunk.total_compressed_size), 0);
  const middle = (chunks.length > 0 ? startOf(chunks[0]) : 0) + Math.floor(size / 2);
  return middle >= start && middle < end;
}

function* readLeaf(
  files: FileSystem,
  path: string,
  group: RowGroup,
  leaf: StoredLeaf,
  convert: Converter,
): Iterable<Page> {
  try {
    const { meta_data: chunk, crypto_metadata: encryption } = group.columns[leaf.chunk];
    if (!chunk || encryption) throw new Error('it is encrypted');
    const bytes = files.read(path, startOf(chunk), startOf(chunk) + Number(chunk.total_compressed_size));
    yield* readPages(bytes, chunk, leaf, convert);
  } catch (error) {
    throw new DamagedFileError(
      `The column ${leaf.element.name} of ${path} cannot be read: ${(error as Error).message}.`,
    );
  }
}

function mismatch(path: string, column: string, node: StoredNode, type: DataType): Error {
  const found = node.kind === 'leaf' ? describeStored(node.element) : node.kind;
  return new SqlError(
    'SparkException',
    'FAILED_READ_FILE.PARQUET_COLUMN_DATA_TYPE_MISMATCH',
    errors.parquetType(column, path, found, simpleString(type)),
  );
}

/** Makes batches of columns whose pages end in different places. */
function* abreast(columns: Generator<Vector>[], length: number, path: string): Rows {
  const pages = columns.map(() => ({ vector: new Vector([]), start: 0 }));
  for (let start = 0; start < length;) {
    let end = Math.min(length, start + batchSizeAt(start));
    pages.forEach((page, at) => {
      while (page.start + page.vector.length === start) {
        const { value: vector, done } = columns[at].next();
        if (done) throw new DamagedFileError(`A column of ${path} has fewer rows than the file says.`);
        Object.assign(page, { vector, start });
      }
      end = Math.min(end, page.start + page.vector.length);
    });
    const vectors = pages.map((page) => page.vector.slice(start - page.start, end - page.start));
    yield new Batch(end - start, vectors);
    start = end;
  }
}

export function* readParquet(
  files: FileSystem,
  split: FileSplit,
  fields: Field[],
  options: Options,
  pushed?: PushedFilters,
): Rows {
  const [{ path }, footer] = [split, readFooter(files, split)];
  const [root, isOld] = [layoutIn(footer), hasOldCalendar(footer)];
  const readerOf = (group: RowGroup, column: string): GroupReader => ({
    length: Number(group.num_rows),
    isSameName: nameMatcher(options),
    mismatch: (node, type) => mismatch(path, column, node, type),
    *readLeaf(leaf, type) {
      const convert = type ? converterOf(leaf.element, type) : () => [];
      if (!convert) throw mismatch(path, column, leaf, type as DataType);
      for (const page of readLeaf(files, path, group, leaf, convert)) {
        if (isOld && type) checkCalendarsAgree(page.values, type, path);
        yield page;
      }
    },
  });
  let raw: RawFooter | undefined;
  const extentIn = (group: number, column: Attribute): Extent => {
    const field = fields[pushed?.columns.findIndex(({ id }) => id === column.id) ?? -1];
    const node = field && fieldNamed(root, field.name, nameMatcher(options));
    if (node?.kind !== 'leaf') return field && !node ? ONLY_NULL : ANYTHING;
    return extentOf(footer, (raw ??= readRawFooter(files, split, footer)), group, node, field.dataType);
  };
  for (const [at, group] of footer.row_groups.entries()) {
    if (group.num_rows === 0n || !isInSplit(group, split)) continue;
    if (pushed?.conditions.some((condition) => !mayGive(true, condition, (column) => extentIn(at, column)))) continue;
    const columns = fields.map((field) => readColumn(readerOf(group, field.name), root, field));
    yield* abreast(columns, Number(group.num_rows), path);
  }
}

// Which files a DataFrame's paths name, and the columns that their folders' names hold.
import type { FileSystem } from '../../engine/files/file-system.ts';
import { globToRegExp } from '../../engine/files/glob.ts';
import { expandGlob, type InputFile } from '../../engine/files/input-files.ts';
import { explainMissingPath } from '../../engine/files/missing-path.ts';
import { baseName, childOf, parentOf } from '../../engine/files/paths.ts';
import { errors } from '../../messages/en/errors/formats.ts';
import { AnalysisException, illegalArgument, runtimeError } from '../errors.ts';
import { STRING, TIMESTAMP } from '../types/data-type.ts';
import { casterOf } from '../values/cast.ts';
import { unescapeFolder } from './folder-values.ts';
import { isSet, type Options } from './options.ts';
import { committedNames, sinkLogOf } from './sink-log.ts';

export interface DataFile extends InputFile {
  modified: number;
  /** For each column of the listing, as its folder's name has it. */
  folderValues: string[];
}

export interface Listing {
  files: DataFile[];
  /** From folders named `column=value`, the outermost first. */
  columns: string[];
  /** The values of each folder, even of one whose files the options leave out. */
  folders: string[][];
  /** A file that is under the paths, but that Spark passes over. */
  skipped?: string;
  /** One that is in a streaming query's output, but not in its list. */
  uncommitted?: string;
}

const isHidden = (path: string): boolean => /^\.|^_[^=]*$|\._COPYING_$/.test(baseName(path));

export function filesUnder(files: FileSystem, path: string): DataFile[] {
  const stat = files.stat(path);
  if (!stat?.isFolder)
    return stat && !isHidden(path) ? [{ path, size: stat.size, modified: stat.modified, folderValues: [] }] : [];
  const children = files.list(path).map((name) => childOf(path, name));
  return children.sort().flatMap((child) => (isHidden(child) ? [] : filesUnder(files, child)));
}

interface Partition {
  /** The folder of the whole table. */
  table: string;
  columns: string[];
  values: string[];
}

/** Climbs from a folder for as long as names hold columns, and no higher than a base. */
function partitionOf(folder: string, bases: Set<string>): Partition {
  const [columns, values]: string[][] = [[], []];
  let table = folder;
  for (; !bases.has(table) && table !== parentOf(table); table = parentOf(table)) {
    const [, column, value] = /^([^=]+)=(.*)$/s.exec(baseName(table)) ?? [];
    if (column === undefined && columns.length > 0) break;
    if (column === undefined) continue;
    columns.unshift(unescapeFolder(column));
    values.unshift(value);
  }
  return { table: columns.length > 0 ? table : folder, columns, values };
}

function basesOf(files: FileSystem, roots: string[], { basepath }: Options): Set<string> {
  if (basepath === undefined) return new Set(roots.map((root) => (files.stat(root)?.isFolder ? root : parentOf(root))));
  const base = files.resolve(basepath);
  if (files.stat(base)?.isFolder && roots.every((root) => childOf(root, '').startsWith(childOf(base, ''))))
    return new Set([base]);
  throw illegalArgument('INVALID_OPTIONS', `The option basePath, ${basepath}, must be a folder that holds every path.`);
}

function checkOneTable(partitions: Partition[]): void {
  const tables = [...new Set(partitions.map(({ table }) => table))];
  if (tables.length > 1)
    throw runtimeError('CONFLICTING_DIRECTORY_STRUCTURES', errors.notOneTable(tables[0], tables[1]));
  const layouts = [...new Set(partitions.map(({ columns }) => columns.join('/').toLowerCase()))].filter(Boolean);
  if (layouts.length > 1)
    throw runtimeError(
      'CONFLICTING_PARTITION_COLUMN_NAMES',
      `Under ${tables[0]}, some folders name the columns ${layouts[0]}, and others ${layouts[1]}.`,
    );
}

/** Where folders name columns, only their files are read. Otherwise only those directly in a path are. */
function chooseFiles(files: FileSystem, roots: string[], byRoot: DataFile[][], options: Options): Listing {
  const all = [...new Map(byRoot.flat().map((file) => [file.path, file])).values()];
  if (isSet(options, 'recursivefilelookup')) return { files: all, columns: [], folders: [] };
  const bases = basesOf(files, roots, options);
  const folders = new Set(all.map(({ path }) => parentOf(path)));
  const partitions = new Map([...folders].map((folder) => [folder, partitionOf(folder, bases)]));
  const { columns = [] } = [...partitions.values()].find((each) => each.columns.length > 0) ?? {};
  if (columns.length > 0) checkOneTable([...partitions.values()]);
  const chosen =
    columns.length > 0
      ? all
          .map((file) => ({ ...file, folderValues: (partitions.get(parentOf(file.path)) as Partition).values }))
          .filter(({ folderValues }) => folderValues.length > 0)
      : byRoot.flatMap((found, at) => found.filter(({ path }) => [path, parentOf(path)].includes(roots[at])));
  const paths = new Set(chosen.map(({ path }) => path));
  const folderValues = [...partitions.values()].map(({ values }) => values).filter(({ length }) => length > 0);
  return { files: chosen, columns, folders: folderValues, skipped: all.find(({ path }) => !paths.has(path))?.path };
}

/** In milliseconds. */
function timeOption(name: string, options: Options): number | undefined {
  const text = options[name.toLowerCase()];
  if (text === undefined) return undefined;
  const micros = casterOf(STRING, TIMESTAMP, 'try', options.timezone ?? 'UTC')(text);
  if (micros !== null) return Number(micros) / 1000;
  throw new AnalysisException(
    'INVALID_OPTIONS',
    `The option ${name} needs a time such as 2024-06-01T13:00:00, not ${text}.`,
  );
}

export function listDataFiles(files: FileSystem, patterns: readonly string[], options: Options): Listing {
  const roots = patterns.flatMap((pattern) => {
    const matches = pattern ? expandGlob(files, files.resolve(pattern)) : [];
    if (matches.length === 0) throw new AnalysisException('PATH_NOT_FOUND', explainMissingPath(files, pattern));
    return matches.filter((path) => path !== sinkLogOf(parentOf(path)));
  });
  const glob = globToRegExp(options.pathglobfilter ?? '*');
  const [after = -Infinity, before = Infinity] = ['modifiedAfter', 'modifiedBefore'].map((name) =>
    timeOption(name, options),
  );
  // As on Spark, only a folder that is named alone and in full is read by a streaming query's list of its files.
  const committed =
    patterns.length === 1 && files.resolve(patterns[0]) === roots[0] ? committedNames(files, roots[0]) : undefined;
  const counts = ({ path }: DataFile): boolean => committed?.has(baseName(path)) ?? true;
  const found = roots.map((root) => filesUnder(files, root));
  const listing = chooseFiles(
    files,
    roots,
    found.map((own) => own.filter(counts)),
    options,
  );
  const isWanted = ({ path, modified }: DataFile): boolean =>
    glob.test(baseName(path)) && modified > after && modified < before;
  return {
    ...listing,
    files: listing.files.filter(isWanted),
    uncommitted: found[0]?.find((file) => !counts(file))?.path,
  };
}

// A folder as a stream: each file is read once, the oldest first. The source's log lists the files of each offset.
import { expandGlob } from '../../../engine/files/input-files.ts';
import { baseName } from '../../../engine/files/paths.ts';
import { illegalArgument, runtimeError } from '../../errors.ts';
import { listDataFiles, type DataFile } from '../../files/listing.ts';
import type { Options } from '../../files/options.ts';
import { readFiles } from '../../files/read.ts';
import { outputOf, project, type Plan } from '../../plan/plan.ts';
import type { Log } from '../checkpoint.ts';
import { fileOptions } from '../read-stream.ts';
import { cleanerOf } from './clean-files.ts';
import { flagOption, timeOption, wholeOption, type SourceSetting, type StreamSource } from './source.ts';

type Taken = Pick<DataFile, 'path' | 'modified'>;
type Offset = { logOffset: number };

function rulesOf(options: Options) {
  if (options.modifiedafter ?? options.modifiedbefore)
    throw illegalArgument('INVALID_OPTIONS', 'A stream cannot have the options modifiedAfter and modifiedBefore.');
  if (options.maxfilespertrigger && options.maxbytespertrigger)
    throw illegalArgument('INVALID_OPTIONS', 'Give maxFilesPerTrigger or maxBytesPerTrigger, and not both.');
  const mostFiles = wholeOption(options, 'maxFilesPerTrigger', 1, Infinity);
  const mostBytes = wholeOption(options, 'maxBytesPerTrigger', 1, Infinity);
  const latestFirst = flagOption(options, 'latestFirst');
  const ageMs =
    latestFirst && Math.min(mostFiles, mostBytes) < Infinity ? Infinity : timeOption(options, 'maxFileAge', '7d');
  return { mostFiles, mostBytes, latestFirst, ageMs, byName: flagOption(options, 'fileNameOnly') };
}

export class FileStream implements StreamSource<Offset> {
  readonly description: string;
  private readonly rules: ReturnType<typeof rulesOf>;
  private readonly log: Log<Taken[]>;
  private readonly seen = new Set<string>();
  private readonly atStart: DataFile[] | undefined;
  private readonly clean: ReturnType<typeof cleanerOf>;
  private newest = -Infinity;
  private last: number;

  constructor(private readonly setting: SourceSetting) {
    const { session, request, log, isBounded } = setting;
    this.description = `FileStreamSource[file:${session.files.resolve(request.paths[0])}]`;
    this.rules = rulesOf(request.options);
    this.clean = cleanerOf(session.files, request);
    this.log = log as Log<Taken[]>;
    this.last = log.last;
    for (let offset = 0; offset <= this.last; offset++) this.remember(this.log.read(offset));
    this.atStart = isBounded ? this.list() : undefined;
  }

  advance(from: Offset | null): Offset | null {
    // The log is ahead if the last run ended between choosing files and planning their batch.
    const taken = this.last > (from?.logOffset ?? -1) ? [] : this.choose();
    if (taken.length > 0) {
      this.cleanLast();
      this.log.add(++this.last, taken);
      this.remember(taken);
    }
    return this.last < 0 ? null : { logOffset: this.last };
  }

  rowsBetween(from: Offset | null, to: Offset): Plan {
    const { session, request } = this.setting;
    const paths = new Set<string>();
    for (let offset = (from?.logOffset ?? -1) + 1; offset <= to.logOffset; offset++)
      for (const { path } of this.log.read(offset)) paths.add(path);
    const gone = [...paths].find((path) => !session.files.stat(path));
    if (gone && !flagOption(request.options, 'ignoreMissingFiles', session.conf.flag('files.ignoreMissingFiles')))
      throw runtimeError('FAILED_READ_FILE.FILE_NOT_EXIST', `The file ${gone} was removed before the stream read it.`);
    const options = fileOptions(request.options);
    const plan = readFiles(session, { ...request, options, keeps: (path) => paths.has(path) });
    // Columns that are found in folders' names come last.
    const columns = request.schema!.fields.map(({ name }) => outputOf(plan).find((column) => column.name === name)!);
    return project(plan, columns);
  }

  /** As on Spark, a batch's files stay until the next batch is planned. */
  private cleanLast(): void {
    if (!this.clean || this.last < 0) return;
    for (const { path } of this.log.read(this.last)) if (this.setting.session.files.stat(path)) this.clean(path);
  }

  private list(): DataFile[] {
    const [{ files }, { paths, options }] = [this.setting.session, this.setting.request];
    return expandGlob(files, files.resolve(paths[0])).length > 0 ? listDataFiles(files, paths, options).files : [];
  }

  private choose(): Taken[] {
    const { mostFiles, mostBytes, latestFirst, ageMs } = this.rules;
    const fresh = (this.atStart ?? this.list())
      .filter((file) => !this.seen.has(this.keyOf(file)) && file.modified >= this.newest - ageMs)
      .sort((a, b) => (a.modified - b.modified) * (latestFirst ? -1 : 1));
    let bytes = 0;
    const fits = ({ size }: DataFile, at: number): boolean =>
      ((bytes += size) <= mostBytes || at === 0) && at < mostFiles;
    return (this.setting.isSingleBatch ? fresh : fresh.filter(fits)).map(({ path, modified }) => ({ path, modified }));
  }

  private remember(files: Taken[]): void {
    for (const file of files) {
      this.seen.add(this.keyOf(file));
      this.newest = Math.max(this.newest, file.modified);
    }
  }

  private keyOf({ path }: Taken): string {
    return this.rules.byName ? baseName(path) : path;
  }
}

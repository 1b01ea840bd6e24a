// A query's checkpoint folder. docs/structured-streaming.md describes the format.
import type { FileSystem } from '../../engine/files/file-system.ts';
import { childOf } from '../../engine/files/paths.ts';
import { newSaveId } from '../../engine/files/staging.ts';
import { numbersIn, readWhole, writeWhole } from '../../engine/files/whole-files.ts';
import { AnalysisException } from '../errors.ts';

const FORMAT = { format: 'shuffleboard-stream', version: 2 };

/** What a batch reads. It is written before the batch runs, so that a second attempt reads the same. */
export interface BatchPlan {
  timestampMs: number;
  watermarkMs: number;
  /** How far each source has been read, after this batch. */
  offsets: unknown[];
  /** These stay as they were in the first batch. */
  partitions: number;
  stateLayouts: string[];
}

export interface BatchCommit {
  nextWatermarkMs: number;
}

function readJson<Content>(files: FileSystem, path: string): Content {
  try {
    return JSON.parse(readWhole(files, path)) as Content;
  } catch (error) {
    const message = `The checkpoint's file ${path} cannot be read: ${(error as Error).message}`;
    throw new AnalysisException('STREAMING_CHECKPOINT_DAMAGED', message);
  }
}

/** A folder of JSON files with numbers for names. */
export class Log<Entry> {
  constructor(
    private readonly files: FileSystem,
    private readonly folder: string,
  ) {}

  /** -1 if it is empty. */
  get last(): number {
    return numbersIn(this.files, this.folder).at(-1) ?? -1;
  }

  read(number: number): Entry {
    return readJson(this.files, this.pathOf(number));
  }

  add(number: number, entry: Entry): void {
    writeWhole(this.files, this.pathOf(number), `${JSON.stringify(entry)}\n`);
  }

  remove(number: number): void {
    if (number >= 0) this.files.remove(this.pathOf(number));
  }

  private pathOf(number: number): string {
    return childOf(this.folder, String(number));
  }
}

export class Checkpoint {
  /** The query's, through all its restarts. */
  readonly id: string;
  readonly offsets: Log<BatchPlan>;
  readonly commits: Log<BatchCommit>;

  constructor(
    private readonly files: FileSystem,
    readonly folder: string,
  ) {
    const path = childOf(folder, 'metadata');
    const describe = (id: string): void => writeWhole(files, path, `${JSON.stringify({ id, ...FORMAT })}\n`);
    if (!files.stat(path)) describe(newSaveId());
    const { id, format, version } = readJson<typeof FORMAT & { id: string }>(files, path);
    if (format !== FORMAT.format || !(version <= FORMAT.version)) {
      const writer = format === FORMAT.format ? 'a newer Shuffleboard' : 'another program, such as Spark';
      const message = `The checkpoint ${folder} was written by ${writer}. Choose another checkpointLocation.`;
      throw new AnalysisException('STREAMING_CHECKPOINT_FORMAT', message);
    }
    // Version 1 is version 2 with only whole batches of state. A release that knows no others must not go on from here.
    if (version < FORMAT.version) describe(id);
    this.id = id;
    this.offsets = new Log(files, childOf(folder, 'offsets'));
    this.commits = new Log(files, childOf(folder, 'commits'));
  }

  sourceLog<Entry>(source: number): Log<Entry> {
    return new Log(this.files, childOf(this.folder, `sources/${source}`));
  }

  stateFolder(operator: number): string {
    return childOf(this.folder, `state/${operator}`);
  }
}

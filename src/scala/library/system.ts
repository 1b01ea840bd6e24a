// Files, assertions, and leaving a loop or the program.
import { currentDriver } from '../../engine/driver/driver.ts';
import { currentTask } from '../../engine/executor/running-task.ts';
import type { FileSystem } from '../../engine/files/file-system.ts';
import { DescribedError } from '../../engine/program-error.ts';
import { utf8 } from '../../sql/values/format.ts';
import { ScalaIterator, seqOf, type Collection } from './collections/index.ts';
import { NonLocalReturn, raise } from './exceptions.ts';
import type { Fn } from './option.ts';
import { linesOf } from './strings.ts';
import { show } from './values.ts';

const files = (): FileSystem => (currentTask() ?? currentDriver()).host.files;

export const statOf = (path: string): ReturnType<FileSystem['stat']> => files().stat(files().resolve(path));

export function filesIn(folder: string): Collection | null {
  const names = statOf(folder)?.isFolder ? files().list(files().resolve(folder)) : null;
  return (
    names &&
    seqOf(
      'Array',
      names.map((name) => `${folder.replace(/\/$/, '')}/${name}`),
    )
  );
}

export class Source extends ScalaIterator {
  constructor(private readonly text: string) {
    super(text);
  }

  static fromFile(path: string, encoding: string): Source {
    if (statOf(path)?.isFolder !== false) raise('FileNotFoundException', `${path} (No such file or directory)`);
    return new Source(new TextDecoder(encoding, { ignoreBOM: true }).decode(files().read(files().resolve(path))));
  }

  private lines: ScalaIterator | undefined;

  getLines(): ScalaIterator {
    return (this.lines ??= linesOf(this.text));
  }
}

/** Java's writers. The file is written when the writer is flushed or closed. */
export class Writer {
  private pending = '';

  constructor(
    private readonly path: string,
    appends = false,
  ) {
    files()[appends ? 'append' : 'write'](files().resolve(path), new Uint8Array());
  }

  write(value: unknown, ending = ''): void {
    this.pending += show(value) + ending;
  }

  flush(): void {
    files().append(files().resolve(this.path), utf8.encoder.encode(this.pending));
    this.pending = '';
  }
}

export function check(holds: boolean, exception: string, message: string, detail?: Fn): void {
  if (!holds) raise(exception, detail ? `${message}: ${show(detail())}` : message);
}

export function exit(status: number): never {
  throw new DescribedError({ name: 'SystemExit', message: String(status), site: null });
}

const BREAK = {};

export function leaveLoop(): never {
  throw new NonLocalReturn(BREAK);
}

export function breakable(body: Fn): unknown {
  try {
    return body();
  } catch (error) {
    if (error instanceof NonLocalReturn && error.key === BREAK) return undefined;
    throw error;
  }
}

/** Courses set Hadoop's home for Windows, and the user's name for HDFS. Neither means anything here. */
export function setProperty(key: string, value: string): void {
  if (key.startsWith('spark.')) Object.assign(currentDriver().options.conf, { [key]: value });
  else if (!/^hadoop/i.test(key))
    raise('UnsupportedOperationException', `The system property ${key} is not supported in Shuffleboard's Scala.`);
}

/** There is no class path, so a resource is a file in the working folder or where sbt and Maven keep them. */
export function resource(name: string): string | null {
  const paths = ['src/main/resources/', ''].map((folder) => folder + name.replace(/^\.?\//, ''));
  return paths.find(statOf) ?? null;
}

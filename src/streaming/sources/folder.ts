import type { Application } from '../../engine/driver/application.ts';
import { message } from '../../engine/events/message.ts';
import { requireUnpackers } from '../../engine/files/codecs.ts';
import { expandGlob, visibleChildren, type InputFile } from '../../engine/files/input-files.ts';
import { splitFiles } from '../../engine/files/splits.ts';
import { errors } from '../../messages/en/errors/streaming.ts';
import type { StreamSource } from './source.ts';

/** Spark's default for `spark.streaming.fileStream.minRememberDuration`. */
const OLDEST_MS = 60_000;
/** Some file systems round the time of a change down. */
const ROUNDING_MS = 2000;

interface Position {
  createdAt: number;
  seen: [path: string, modified: number][];
}

/** The splits of the files that appear in a folder, or in those that a glob matches. Each file is read once. */
export function folderSource({ driver, log }: Application, directory: string): StreamSource<unknown[]> {
  if (typeof directory !== 'string' || !directory) throw new TypeError(errors.needsFolder());
  const { files } = driver.host;
  const matches = (): string[] => expandGlob(files, files.resolve(directory));
  const list = (): (InputFile & { modified: number })[] =>
    matches()
      .flatMap((folder) => (files.stat(folder)?.isFolder ? visibleChildren(files, folder) : []))
      .flatMap((path) => {
        const stat = files.stat(path);
        // An empty file may be one that is about to be written.
        return stat && !stat.isFolder && stat.size > 0 ? { path, size: stat.size, modified: stat.modified } : [];
      });

  let createdAt = Date.now();
  /** Files that came while no run was watching go to the batches that were missed, which are those up to this time. */
  let resumedAt = -Infinity;
  const changeTimes = (found: ReturnType<typeof list>) => new Map(found.map(({ path, modified }) => [path, modified]));
  let seen = changeTimes(list());

  function isRecent({ path, modified }: { path: string; modified: number }, isMissed: boolean): boolean {
    if (modified + ROUNDING_MS >= Math.max(createdAt, (isMissed ? 0 : Date.now()) - OLDEST_MS)) return true;
    log.notice(message('stream.fileTooOld', { path }));
    return false;
  }

  return {
    open({ feeds, clock, resumeFrom }) {
      if (resumeFrom) {
        const position = resumeFrom as Position;
        [createdAt, seen, resumedAt] = [position.createdAt, new Map(position.seen), clock.now()];
      }
      const found = matches();
      if (found.length === 0) {
        log.notice(message('stream.noFolderYet', { path: directory }));
      } else if (!found.some((path) => files.stat(path)?.isFolder)) {
        log.notice(message('stream.notAFolder', { path: directory }));
      }
      // The page adds files by itself, and only needs to know where.
      const isGlob = /[*?[{]/.test(directory);
      return isGlob ? () => {} : feeds.subscribe({ kind: 'folder', name: files.resolve(directory) }, () => {});
    },
    cut(timeMs) {
      const isMissed = timeMs <= resumedAt;
      const present = list().filter(({ path, modified }) => !isMissed || modified <= timeMs || seen.has(path));
      const fresh = present.filter((file) => !seen.has(file.path) && isRecent(file, isMissed));
      requireUnpackers(driver.pool, fresh);
      for (const { path, modified } of present) {
        if ((seen.get(path) ?? modified) !== modified) log.notice(message('stream.fileChanged', { path }));
      }
      seen = changeTimes(present);
      const content = fresh.flatMap(({ path, size }) => splitFiles([{ path, size }], 1));
      return {
        content,
        records: fresh.length > 0 ? null : 0,
        position: { createdAt, seen: [...seen] } satisfies Position,
      };
    },
  };
}

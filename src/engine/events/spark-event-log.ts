import type { FileSystem } from '../files/file-system.ts';
import { baseName, childOf } from '../files/paths.ts';
import { SparkError } from '../spark-error.ts';
import type { EventLog } from './event-log.ts';
import { jsonLineWithoutPasswords } from '../passwords.ts';
import { SparkEventTranslator } from './spark-events.ts';

/** Writes the application that is about to start to a file in Spark's format, a job at a time. */
export function writeSparkEventLog(
  log: EventLog,
  files: FileSystem,
  folder: string,
  applicationId: string,
  program: string,
): void {
  if (!files.stat(files.resolve(folder))?.isFolder) {
    throw new SparkError(`The event log folder ${folder} does not exist. Make it, or set spark.eventLog.dir.`);
  }
  const path = childOf(files.resolve(folder), applicationId);
  const translator = new SparkEventTranslator(applicationId, baseName(program), Date.now() - log.now());
  let lines = '';
  const unsubscribe = log.subscribe((event) => {
    for (const translated of translator.translate(event)) lines += jsonLineWithoutPasswords(translated);
    if (event.type === 'applicationEnded') unsubscribe();
    else if (event.type !== 'jobEnded') return;
    files.append(path, new TextEncoder().encode(lines));
    lines = '';
  });
}

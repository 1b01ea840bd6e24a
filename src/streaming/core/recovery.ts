import type { Application } from '../../engine/driver/application.ts';
import { message } from '../../engine/events/message.ts';

/** Spark's `getOrCreate` resumes an earlier run from its checkpoints. That is not done here, so it must be said. */
export function noteEarlierCheckpoints({ driver, log, id }: Application, path: string): void {
  const { files } = driver.host;
  const folder = files.resolve(path);
  if (!files.stat(folder)?.isFolder || files.list(folder).every((name) => name === id)) return;
  log.notice(message('stream.notResumed', { path }));
}

import { message, type Message } from '../../engine/events/message.ts';
import type { EventBody } from '../../engine/events/schema.ts';
import { describeSurroundings } from '../../engine/files/missing-path.ts';
import type { PythonHost } from '../platform.ts';
import type { Service } from './service.ts';

/** What a program needs with or without a SparkContext. */
export const programService = {
  sleep: ({ driver }, seconds: number) =>
    driver.interruption.ends(new Promise((resolve) => setTimeout(resolve, Math.min(seconds * 1000, 2 ** 31 - 1)))),
  emit: ({ driver }, event: EventBody) => driver.log.emit(event),
  /** `code` is one of the catalogue's, in `messages/`. */
  notice: ({ driver, site }, code: string, args?: Message['args']) => driver.log.notice({ code, args }, site),
  describeSurroundings: ({ driver }, path: string) => describeSurroundings(driver.host.files, path),
  resolve: ({ driver }, path: string) => driver.host.files.resolve(path),
  /** Executors fetch the same wheels before their next task, in case it imports them. */
  async wheels({ driver, site }, module: string) {
    const wheels = await (await (driver.host as PythonHost).loadPythonPlatform()).loadWheels(module);
    if (wheels.length > 0) driver.pool.requireLibrary(`python:${module}`);
    const fetched = wheels.filter(({ fetchedFrom }) => fetchedFrom);
    const names = fetched.map(({ name }) => name).join(', ');
    const origin = fetched[0]?.fetchedFrom;
    if (origin) driver.log.notice(message('run.packagesFetched', { names, origin }), site);
    return wheels;
  },
  /** The settings from flags or the page. */
  defaults: ({ driver }) => driver.options.conf,
} satisfies Service;

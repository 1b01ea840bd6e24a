import type { Conf } from '../../engine/conf.ts';
import { message } from '../../engine/events/message.ts';
import { errors } from '../../messages/en/errors/interpreter.ts';
import type { Shipped } from '../shipped.ts';
import type { PythonCallback } from '../wire/gateway.ts';
import type { Service } from './service.ts';

/** The driver's side of `SparkContext`, `Broadcast` and `Accumulator`. */
export const contextService = {
  start({ driver }, own: Conf) {
    const { id, conf, settings } = driver.startApplication(own);
    return [id, conf, settings.defaultParallelism];
  },
  stop: ({ driver }) => driver.active?.stop(),
  cancelJobs: ({ application }) => application.cancelJobs(errors.cancelled()),
  setCheckpointDir: ({ application }, path: string) => application.checkpoints.setDirectory(path),
  getCheckpointDir: ({ application }) => application.checkpoints.directory,

  broadcast: ({ application, site }, value: Shipped, preview: string) =>
    application.broadcasts.create(value, preview, site),
  removeBroadcast: ({ application }, id: number, destroyed: boolean) => application.broadcasts.remove(id, destroyed),

  /** Python is waiting for the job when a task ends, so it has merged every update before it hears the result. */
  accumulator({ application, site }, preview: string, merge: PythonCallback) {
    const warn = (error: Error): void =>
      application.log.notice(message('run.accumulatorFailed', { error: error.message }));
    return application.accumulators.create(preview, site, (update, task) => void merge(update, task).catch(warn));
  },
} satisfies Service;

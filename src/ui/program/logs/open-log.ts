import { proxy, wrap } from 'comlink';
import * as v from 'valibot';
import type { GivenFile } from '../../../logs/read-log.ts';
import { logPane as words } from '../../../messages/en/logPane.ts';
import { sayPhrased } from '../../../messages/say.ts';
import { dismissNotice, showFailure } from '../../frame/notices/notice-store.ts';
import { useLog } from './log-store.ts';
import type { Reading, ReadInWorker } from './log.worker.ts';
import { LogDisplay } from './show-log.ts';

const TOPIC = 'log';

/** Resolves to null if it is cancelled. */
async function read(name: string, files: GivenFile[] | Promise<GivenFile[]>): Promise<Reading | null> {
  useLog.getState().reading?.cancel();
  const worker = new Worker(new URL('./log.worker.ts', import.meta.url), { type: 'module' });
  let cancel = (): void => {};
  const interrupted = new Promise<null>((resolve, reject) => {
    cancel = () => resolve(null);
    worker.addEventListener('error', () => reject(new Error(words.readerFailed)));
  });
  useLog.setState({ reading: { name, fraction: 0, cancel } });
  const display = new LogDisplay(cancel);
  const start = async () => wrap<ReadInWorker>(worker)(await files, proxy(display));
  let reading: Reading | null = null;
  try {
    return (reading = await Promise.race([start(), interrupted]));
  } finally {
    worker.terminate();
    if (useLog.getState().reading?.cancel === cancel) useLog.setState({ reading: null });
    display.finish(reading && 'notes' in reading ? reading.notes.map(sayPhrased) : [words.unfinished]);
  }
}

/** Shows a log, or why it cannot be shown. Where the files are no log at all, `otherwise` takes the message's place. */
async function openLog(
  name: string,
  files: GivenFile[] | Promise<GivenFile[]>,
  otherwise?: () => Promise<void>,
): Promise<void> {
  dismissNotice(TOPIC);
  const reading = await read(name, files).catch((error: Error): Reading => ({
    refusal: { message: error.message },
    isALog: true,
  }));
  if (!reading || 'notes' in reading) return;
  if (!reading.isALog && otherwise) return otherwise();
  showFailure(TOPIC, words.cannotOpen(name, sayPhrased(reading.refusal)));
}

export function openLogFiles(files: ReadonlyMap<string, Blob>, otherwise?: () => Promise<void>): Promise<void> {
  const given = [...files].map(([path, blob]) => ({
    path,
    blob,
    modified: blob instanceof File ? blob.lastModified : 0,
  }));
  return openLog(given[0].path.split('/')[1], given, otherwise);
}

const listingSchema = v.array(v.object({ path: v.string(), size: v.number() }));

async function listServed(key: string): Promise<GivenFile[]> {
  const listing = new URL(`logs/${key}`, location.href);
  const response = await fetch(listing, { cache: 'no-store' }).catch(() => null);
  if (!response?.ok) throw new Error(words.notServed);
  const files = v.parse(listingSchema, await response.json());
  return files.map((file, index) => ({ ...file, modified: 0, url: `${listing}/${index}` }));
}

/** Opens the log that `shuffleboard open` is serving. */
export function openServedLog(key: string): Promise<void> {
  return openLog(words.theLog, listServed(key));
}

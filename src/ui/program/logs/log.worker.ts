// Reads one log, off the page's thread.
import { expose } from 'comlink';
import { LogError, NotALogError } from '../../../logs/log-error.ts';
import type { LogSink } from '../../../logs/log-sink.ts';
import { readLog, type GivenFile } from '../../../logs/read-log.ts';
import { withPhrases, type Phrased } from '../../../messages/phrases.ts';

export type Reading = { notes: Phrased[] } | { refusal: Phrased; isALog: boolean };

async function read(files: GivenFile[], sink: LogSink): Promise<Reading> {
  try {
    return { notes: (await readLog(files, sink)).map(withPhrases) };
  } catch (error) {
    // An error's class does not survive the trip to the page.
    if (error instanceof LogError)
      return { refusal: withPhrases(error.message), isALog: !(error instanceof NotALogError) };
    throw error;
  }
}

export type ReadInWorker = typeof read;
expose(read);

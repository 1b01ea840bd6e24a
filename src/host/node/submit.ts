import { readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { basename, extname } from 'node:path';
import type { Host } from '../../engine/host.ts';
import type { Language } from '../../session/run-request.ts';
import { Session } from '../../session/session.ts';
import { parseSubmitOptions } from './submit-options.ts';
import { printEvent } from './terminal.ts';
import { UsageError } from './usage-error.ts';

const LANGUAGE_OF: Record<string, Language | undefined> = { '.py': 'python', '.ts': 'typescript', '.js': 'typescript' };

/** Runs a program to its end, and gives the exit code. */
export async function submit(words: string[], host: Host): Promise<number> {
  const { path, args, conf } = parseSubmitOptions(words);
  const language = LANGUAGE_OF[extname(path).toLowerCase()];
  if (!language) throw new UsageError(`Cannot run ${path}: a program's name ends in .py or .ts.`);
  const bytes = await readFile(path).catch((error: Error) => {
    throw new UsageError(`Cannot read ${path}: ${error.message}`);
  });

  const executors = availableParallelism();
  const session = new Session(host, language, Math.min(executors, 2));
  process.on('uncaughtException', (error) => session.fail(error));
  process.on('unhandledRejection', (error) => session.fail(error));
  const code = new TextDecoder().decode(bytes);
  const request = { language, code, path, args, executors, faults: [], paceMs: 0 };
  const error = await session.run({ ...request, conf: { 'spark.app.name': basename(path), ...conf } }, (event) =>
    printEvent(event, path),
  );
  session.close();
  return error ? 1 : 0;
}

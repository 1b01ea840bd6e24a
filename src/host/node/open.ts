// Serves the site together with a log. The log's address cannot be guessed, so no other page or user can read it.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { createReadStream, existsSync, openAsBlob, readdirSync, statSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import { basename, join, resolve } from 'node:path';
import { pipeline } from 'node:stream';
import { parseArgs } from 'node:util';
import { splitUrl } from '../../engine/files/paths.ts';
import { LogError } from '../../logs/log-error.ts';
import { chooseLog } from '../../logs/log-files.ts';
import { checkLog } from '../../logs/read-log.ts';
import { nativePaths } from './native-paths.ts';
import { DEFAULT_PORT, listenOnLoopback, siteFiles } from './serve.ts';
import { printNote } from './terminal.ts';
import { UsageError } from './usage-error.ts';

const BROWSER_OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer' };

/** Two levels reach from a folder of logs into a rolling log's folder. */
function filesAt(path: string, depth = 2): string[] {
  const stat = statSync(path, { throwIfNoEntry: false });
  if (stat?.isFile()) return [path];
  return stat?.isDirectory() && depth > 0
    ? readdirSync(path).flatMap((name) => filesAt(join(path, name), depth - 1))
    : [];
}

/** The files of the one log that an operand names, in order. */
async function findLog(operand: string): Promise<string[]> {
  const { scheme, path: given } = splitUrl(operand);
  const path = nativePaths.toNative(given);
  if (scheme && scheme !== 'file')
    throw new UsageError(`Copy ${operand} to this machine first: only local files open.`);
  if (!existsSync(path)) throw new UsageError(`There is no file or folder ${operand}.`);
  try {
    const found = filesAt(resolve(path)).map((file) => ({ path: file, modified: statSync(file).mtimeMs }));
    const { parts, notes } = chooseLog(found);
    await checkLog(await Promise.all(parts.map(async (part) => ({ ...part, blob: await openAsBlob(part.path) }))));
    notes.forEach(printNote);
    return parts.map((part) => part.path);
  } catch (error) {
    const isAboutTheFile = error instanceof LogError || (error instanceof Error && 'code' in error);
    throw isAboutTheFile ? new UsageError(`Cannot open ${operand}. ${error.message}`) : error;
  }
}

/** `/logs/KEY` lists the log's files, and `/logs/KEY/N` is the nth. */
function withLog(key: string, paths: string[], site: RequestListener): RequestListener {
  const addresses = new Map(paths.map((path, index) => [`/logs/${key}/${index}`, path]));
  const describe = (path: string) => ({ path: basename(path), size: statSync(path, { throwIfNoEntry: false })?.size });
  return (request, response) => {
    const path = addresses.get(request.url ?? '');
    if (path) pipeline(createReadStream(path), response, () => {});
    else if (request.url === `/logs/${key}`) response.end(JSON.stringify(paths.map(describe)));
    else site(request, response);
  };
}

export async function open(args: string[], site: URL): Promise<void> {
  const options = { port: { type: 'string' }, 'no-browser': { type: 'boolean' } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  if (positionals.length !== 1) throw new UsageError('Name one event log or trace: shuffleboard open LOG');
  const key = randomUUID();
  const answer = withLog(key, await findLog(positionals[0]), siteFiles(site));
  // Spark's own interface may have the default port.
  const address = await (values.port === undefined
    ? listenOnLoopback(DEFAULT_PORT, answer).catch(() => listenOnLoopback('0', answer))
    : listenOnLoopback(values.port, answer));
  const url = `${address}#log=${key}`;
  console.log(`The run is at ${url}\nPress Ctrl+C when you are done.`);
  if (!process.stdout.isTTY || values['no-browser']) return;
  spawn(BROWSER_OPENERS[process.platform] ?? 'xdg-open', [url], { stdio: 'ignore', detached: true })
    .on('error', () => printNote('No browser could be started. Open the address above in one.'))
    .unref();
}

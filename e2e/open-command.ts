// `shuffleboard open`, as a user runs it.
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import type { Playground } from './playground.ts';

export const COMMAND = join(import.meta.dirname, '../dist/cli/shuffleboard.js');

/** Serves a log, visits the address that is printed, and keeps serving until `look` is done. */
export async function withOpenedLog({ page }: Playground, log: string, look: (url: string) => Promise<void>) {
  const server = spawn(process.execPath, [COMMAND, 'open', log, '--port', '0'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    const { value: printed } = await server.stdout[Symbol.asyncIterator]().next();
    const url = /http\S+/.exec(String(printed))?.[0];
    if (!url) throw new Error(`${log} was not served.`);
    await page.goto(url);
    await look(url);
    // The page may still be loading its editor from this server.
    await page.goto('about:blank');
  } finally {
    server.kill();
  }
}

import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import sirv from 'sirv';
import { UsageError } from './usage-error.ts';

export const DEFAULT_PORT = '4040';

export const siteFiles = (site: URL): RequestListener => sirv(fileURLToPath(site), { dev: true, etag: true });

/** Resolves to the server's address. */
export async function listenOnLoopback(port: string, answer: RequestListener): Promise<string> {
  if (!/^\d+$/.test(port) || Number(port) > 65_535) throw new UsageError(`'${port}' is not a port number.`);
  const server = createServer(answer);
  await once(server.listen(Number(port), '127.0.0.1'), 'listening').catch((error: Error) => {
    throw new UsageError(`Cannot serve on port ${port} (${error.message}). Choose another with --port.`);
  });
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}

export async function serve(args: string[], site: URL): Promise<void> {
  const { port } = parseArgs({ args, options: { port: { type: 'string', default: DEFAULT_PORT } } }).values;
  console.log(`Shuffleboard is at ${await listenOnLoopback(port, siteFiles(site))}`);
}

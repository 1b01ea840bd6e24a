import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import sirv from 'sirv';
import { UsageError } from './usage-error.ts';

const DEFAULT_PORT = '4040';

/** Serves the built site on loopback. */
export async function serve(args: string[], site: URL): Promise<void> {
  const { port } = parseArgs({ args, options: { port: { type: 'string', default: DEFAULT_PORT } } }).values;
  if (!/^\d+$/.test(port) || Number(port) > 65_535) throw new UsageError(`'${port}' is not a port number.`);
  const server = createServer(sirv(fileURLToPath(site), { dev: true, etag: true }));
  await once(server.listen(Number(port), '127.0.0.1'), 'listening').catch((error: Error) => {
    throw new UsageError(`Cannot serve on port ${port} (${error.message}). Choose another with --port.`);
  });
  console.log(`Shuffleboard is at http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
}

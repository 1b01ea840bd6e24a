// Serves wheels on loopback, with a lock file that names them in place of Pyodide's.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface WheelServer {
  lock: string;
  requests: string[];
  close(): void;
}

/** Each wheel is named by its module. */
export async function serveWheels(
  wheels: Record<string, { bytes: Uint8Array; depends?: string[]; sha256?: string }>,
): Promise<WheelServer> {
  const requests: string[] = [];
  const server = createServer(({ url = '' }, response) => {
    requests.push(url);
    response.writeHead(200, { 'Access-Control-Allow-Origin': '*' }).end(wheels[url.slice(1)].bytes);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const entries = Object.entries(wheels).map(([name, { bytes, depends = [], sha256 }]) => {
    const hash = sha256 ?? createHash('sha256').update(bytes).digest('hex');
    const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/${name}`;
    return [name, { name, imports: [name], depends, sha256: hash, file_name: address }];
  });
  const { info } = JSON.parse(readFileSync('dist/cli/python/pyodide-lock.json', 'utf8'));
  return {
    lock: JSON.stringify({ info, packages: Object.fromEntries(entries) }),
    requests,
    close: () => server.close(),
  };
}

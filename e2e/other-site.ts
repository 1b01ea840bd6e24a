import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { test as base } from './playground.ts';

export interface OtherSite {
  /** Ends with a slash. Its host name differs from the playground's, so that browsers count it as another site. */
  url: string;
  /** The paths asked for so far. */
  requests: string[];
  answer: RequestListener;
}

/** Adds a web server on loopback, which lives as long as the test. */
export const test = base.extend<{ otherSite: OtherSite }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  async otherSite({}, provide) {
    const site: OtherSite = { url: '', requests: [], answer: (_, response) => void response.end() };
    const server = createServer((request, response) => {
      site.requests.push(request.url!);
      site.answer(request, response);
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    site.url = `http://localhost:${(server.address() as AddressInfo).port}/`;
    await provide(site);
    server.closeAllConnections();
    server.close();
  },
});

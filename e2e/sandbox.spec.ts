import { test } from './other-site.ts';
import { expect } from './playground.ts';

/** A program that tries each of these, and prints those that worked. */
const tryEach = (attempts: Record<string, string>) => `
  async function whatWorks() {
    const opened = (source) => new Promise((yes, no) => Object.assign(source, { onopen: yes, onmessage: yes, onerror: no }));
    const attempts = { ${Object.entries(attempts).map(([name, code]) => `${name}: async () => ${code}`)} };
    const worked = [];
    for (const [name, attempt] of Object.entries(attempts)) await attempt().then(() => worked.push(name), () => {});
    return worked;
  }
  console.log(await whatWorks());`;

test('a program cannot reach the network', async ({ playground, page, otherSite }) => {
  const { url } = otherSite;
  otherSite.answer = (_, response) =>
    response.writeHead(200, { 'access-control-allow-origin': '*', 'content-type': 'text/javascript' }).end();
  await playground.open(
    tryEach({
      control: `fetch.name`,
      fetch: `fetch('${url}fetch', { mode: 'no-cors' })`,
      xhr: `{ const request = new XMLHttpRequest(); request.open('GET', '${url}xhr', false); request.send(); }`,
      socket: `opened(new WebSocket('${url.replace('http', 'ws')}socket'))`,
      events: `opened(new EventSource('${url}events'))`,
      script: `importScripts('${url}script')`,
      module: `(0, eval)('import("${url}module")')`,
      font: `new FontFace('f', 'url(${url}font)').load()`,
      worker: `opened(new Worker(URL.createObjectURL(new Blob(['importScripts("${url}worker"); postMessage(1)']))))
        .catch((event) => { event.preventDefault(); throw event; })`,
      webRtc: `new RTCPeerConnection()`,
    }),
  );
  await expect(playground.output).toHaveText(`[ 'control' ]`);

  await page.evaluate((address) => fetch(address), `${url}from-the-page`);
  expect(otherSite.requests).toEqual(['/from-the-page']);
});

test('a task cannot reach the network', async ({ playground, otherSite }) => {
  const request = `const request = new XMLHttpRequest(); request.open('GET', '${otherSite.url}', false); request.send();`;
  await playground.open(`await sc.parallelize([1], 1).foreach(() => { ${request} });`, 'typescript', 'Failed');
  await expect(playground.output).toContainText('XMLHttpRequest');
  expect(otherSite.requests).toEqual([]);
});

test('a program cannot reach the page or its storage', async ({ playground }) => {
  await playground.open(
    tryEach({
      control: `{ if (origin !== 'null') throw origin; }`,
      indexedDb: `indexedDB.open('shuffleboard')`,
      caches: `caches.keys()`,
      fileSystem: `navigator.storage.getDirectory()`,
      localStorage: `localStorage.length`,
      page: `parent.document`,
    }),
  );
  await expect(playground.output).toHaveText(`[ 'control' ]`);
});

test('the sandbox frame cannot go to an address', async ({ playground, page, otherSite }) => {
  await playground.open('');
  const refusal = page.waitForEvent('console', (message) => message.text().includes('frame-src'));
  await page.frames()[1].evaluate((url) => void setTimeout(() => (location.href = url)), otherSite.url);
  await refusal;
  expect(otherSite.requests).toEqual([]);
});

test('a run inherits nothing from the last', async ({ playground }) => {
  await playground.open(`
    const visits = () => (globalThis.visited = (globalThis.visited ?? 0) + 1);
    console.log(visits(), await sc.parallelize([0], 1).map(visits).first());`);
  await playground.run();
  await expect(playground.output).toHaveText('1 1');
});

test('a malformed message from the sandbox ends the run, and not the page', async ({ playground, page }) => {
  const garble = `
    const post = MessagePort.prototype.postMessage;
    MessagePort.prototype.postMessage = function (message, ...rest) {
      post.call(this, message?.events ? { events: [{ type: 'output', text: 7 }], files: [] } : message, ...rest);
    };`;
  await playground.open(garble, 'typescript', 'Failed');
  await expect(playground.output).toContainText('malformed message');
  await playground.showPanel('Shell');
  await page.getByRole('textbox', { name: 'Shell prompt' }).fill('6 * 7');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('log', { name: 'Shell' })).toContainText(/fresh context.*42/);
});

import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { build } from 'vite';
import { expect, it, onTestFinished } from 'vitest';
import { deserialize, serialize, siteOf } from '../engine/serialization/index.ts';
import { ProgramScope } from './index.ts';

/** A real thread, running a minified build: nothing may depend on the names or the text of library code. */
async function startExecutor() {
  const outDir = await mkdtemp(join(tmpdir(), 'shuffleboard-'));
  onTestFinished(() => rm(outDir, { recursive: true }));
  const entry = join(import.meta.dirname, '../engine/serialization/index.ts');
  const lib = { entry, formats: ['es'], fileName: () => 'serialization.mjs' };
  await build({ configFile: false, publicDir: false, logLevel: 'silent', build: { outDir, lib } });
  const worker = new Worker(
    `const { parentPort, workerData } = require('node:worker_threads');
    import(workerData).then(({ serialize, deserialize }) => parentPort.on('message', (bytes) => {
      try { parentPort.postMessage(serialize({ value: deserialize(bytes)() })) }
      catch (error) { parentPort.postMessage(serialize({ error })) }
    }));`,
    { eval: true, workerData: pathToFileURL(join(outDir, 'serialization.mjs')).href },
  );
  onTestFinished(() => worker.terminate());
  return async (fn) => {
    worker.postMessage(serialize(fn));
    return deserialize((await once(worker, 'message'))[0]);
  };
}

it('runs closures on another thread, and brings back instances and errors', async () => {
  const scope = new ProgramScope({ task: await startExecutor() }, async () => ({}));
  const { value } = await scope.run(
    `class Span { static made = 0; constructor(readonly low: number, readonly high: number) { Span.made++ } }
    class TooWide extends Error {}
    const limits = new Map([['width', 5]]);
    function checked(span: Span): Span {
      if (span.high - span.low > limits.get('width')!) throw new TooWide('too wide');
      return span;
    }
    const { value: span } = await task(() => checked(new Span(1, [2, 3].reduce((a, b) => a + b))));
    const { error } = await task(() => checked(new Span(0, 9)));
    [span instanceof Span, span.high, Span.made, error instanceof TooWide, error]`,
    0,
  );
  expect(value.slice(0, 4)).toEqual([true, 5, 0, true]);
  expect(siteOf(value[4])).toEqual({ source: 0, line: 5 });
});

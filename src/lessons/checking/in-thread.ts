// Sandboxes for tests. They take turns in the calling thread, each with a folder of its own as the working one.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { currentDriver } from '../../engine/driver/driver.ts';
import type { EngineEvent, Source } from '../../engine/events/schema.ts';
import { runProgram } from '../../host/node/run-program.ts';
import type { Language } from '../../session/run-request.ts';
import type { Files, Lesson } from '../lesson.ts';
import { Checker } from './checker.ts';
import type { StartSandbox } from './watched-run.ts';

const FAST_CLOCK = { kind: 'setClock', paused: false, speed: 10 } as const;

let turn: Promise<unknown> = Promise.resolve();

async function inFolder(files: Files, run: () => Promise<unknown>): Promise<void> {
  const [home, folder] = [process.cwd(), mkdtempSync(join(tmpdir(), 'lesson-'))];
  for (const [path, content] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), new Uint8Array(await content.arrayBuffer()));
  }
  process.chdir(folder);
  await run().finally(() => process.chdir(home));
  rmSync(folder, { recursive: true });
}

export const startInThread: StartSandbox = (request, files, { onEvents }) => {
  let send!: ReadableStreamDefaultController<Source>;
  const sources = new ReadableStream<Source>({ start: (controller) => void (send = controller) }).getReader();
  function onEvent(event: EngineEvent): void {
    if (event.type === 'streamStarted') queueMicrotask(() => currentDriver().stream?.obey(FAST_CLOCK));
    onEvents([event]);
  }
  const run = () =>
    runProgram(request.code, { ...request, onEvent }, async (session) => {
      for (let next = await sources.read(); !next.done; next = await sources.read()) void session.evaluate(next.value);
    });
  turn = turn.then(() => inFolder(files, run));
  return { evaluate: (source) => send.enqueue(source), isSilent: () => false, stop: () => void sources.cancel() };
};

export const checkerOf = (lesson: Lesson, language: Language): Checker =>
  new Checker({ lesson, edition: lesson.editions[language]!, start: startInThread });

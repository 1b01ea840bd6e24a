import { Batcher } from '../../../engine/events/batcher.ts';
import type { EngineEvent } from '../../../engine/events/schema.ts';
import type { Host } from '../../../engine/host.ts';
import { Session } from '../../../session/session.ts';
import type { PageMessage, SandboxMessage } from '../protocol.ts';
import { onUncaughtError } from './uncaught-errors.ts';

/** Events wait this long for company: a frame's time. */
const BATCH_MS = 16;
/** The page takes in a message at one go, and must get its turn in between. */
const MESSAGE_EVENTS = 2_000;

/** The driver's worker: it runs what the page sends, and reports events and changed files. */
export function servePage(host: Host, port: MessagePort): void {
  let session: Session;
  const batcher = new Batcher<EngineEvent>((all) => {
    for (let start = 0; start < all.length; start += MESSAGE_EVENTS) {
      const events = all.slice(start, start + MESSAGE_EVENTS);
      port.postMessage({ events, files: session.takeFileChanges() } satisfies SandboxMessage);
    }
  });

  function report(event: EngineEvent): void {
    if (batcher.isEmpty) setTimeout(() => batcher.flush(), BATCH_MS);
    batcher.add(event);
    // What is printed just before an endless loop must not wait for a timer.
    if (event.type === 'output') batcher.flushSoon();
    else if (event.type === 'notice' || event.type === 'sourceEnded') batcher.flush();
  }

  port.onmessage = ({ data }: MessageEvent<PageMessage>) => {
    switch (data.type) {
      case 'prepare':
        session = new Session(host, data.language, data.executors);
        return;
      case 'run':
        void session.run(data.request, report);
        return session.changeFiles(data.files);
      case 'evaluate':
        return void session.evaluate(data.source);
      case 'interrupt':
        return session.interrupt();
      case 'injectFault':
        return session.injectFault(data.fault);
      case 'setPace':
        return session.setPace(data.paceMs);
      case 'steerStream':
        return session.steerStream(data.command);
      case 'changeFiles':
        return session.changeFiles(data.changes);
    }
  };

  onUncaughtError((error) => session.fail(error));
}

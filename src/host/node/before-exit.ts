import { setImmediate as nextTurn } from 'node:timers/promises';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const pending = new Set<() => void>();

function cleanUp(): void {
  for (const clean of pending) clean();
}

/** The signal then has the effect that it would have had. */
function onSignal(signal: NodeJS.Signals): void {
  cleanUp();
  pending.clear();
  stopListening();
  if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
}

function stopListening(): void {
  process.off('exit', cleanUp);
  for (const signal of SIGNALS) process.off(signal, onSignal);
}

/** Signals are caught only while there is something to clean, since a handler cannot end a busy loop. */
export function beforeExit(clean: () => void): () => Promise<void> {
  if (pending.size === 0) {
    process.on('exit', cleanUp);
    for (const signal of SIGNALS) process.prependListener(signal, onSignal);
  }
  pending.add(clean);
  return async () => {
    // A signal that has come is lost with its listener, unless the event loop first polls for it.
    await nextTurn();
    await nextTurn();
    if (pending.delete(clean) && pending.size === 0) stopListening();
  };
}

// The script of the thread that talks to servers. It loads a client when the first call for it comes.
import { parentPort, workerData } from 'node:worker_threads';
import type { Mailbox, Reply, Request } from './line.ts';

type Calls = Record<string, (...args: unknown[]) => Promise<unknown>>;

const CLIENTS: Record<string, () => Promise<object>> = {
  jdbc: async () => (await import('./jdbc.ts')).jdbcCalls,
  kafka: async () => (await import('./kafka.ts')).kafkaCalls,
  flume: async () => (await import('./flume.ts')).flumeCalls,
};

const { port, doorbell } = workerData as Mailbox;
const unanswered = new Set<Request>();

function answer(request: Request, outcome: Omit<Reply, 'ticket'>): void {
  if (!unanswered.delete(request)) return;
  const { ticket } = request;
  if (ticket !== null) return parentPort!.postMessage({ ticket, ...outcome });
  port.postMessage({ ticket, ...outcome });
  Atomics.add(doorbell, 0, 1);
  Atomics.notify(doorbell, 0);
}

const fail = (request: Request, { name, message }: Error): void => answer(request, { failure: { name, message } });

parentPort!.on('message', (request: Request) => {
  unanswered.add(request);
  CLIENTS[request.client]()
    .then((calls) => (calls as Calls)[request.call](...request.args))
    .then(
      (result) => answer(request, { result }),
      (error: Error) => fail(request, error),
    );
});

// A blocked caller would never hear that this thread had died.
process.on('uncaughtException', (error) => unanswered.forEach((request) => fail(request, error)));

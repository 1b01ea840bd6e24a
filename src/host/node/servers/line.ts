// A task cannot await, so the clients run on a thread of their own, which the task's thread can wait for.
import { MessageChannel, receiveMessageOnPort, Worker, type MessagePort } from 'node:worker_threads';
import type { ServerLine } from '../../../engine/host.ts';
import { SparkError } from '../../../engine/spark-error.ts';
import { blockingInbox } from '../../../python/inbox.ts';

export interface Request {
  client: string;
  call: string;
  args: unknown[];
  /** Null if the caller is blocked. */
  ticket: number | null;
}

export interface Reply {
  ticket: number | null;
  result?: unknown;
  failure?: { name: string; message: string };
}

/** Where the replies to a blocked caller go. */
export interface Mailbox {
  port: MessagePort;
  doorbell: Int32Array;
}

function resultOf({ result, failure }: Reply): unknown {
  if (failure) throw Object.assign(new SparkError(failure.message), failure);
  return result;
}

function startClients(script: URL): ServerLine {
  const { port1, port2 } = new MessageChannel();
  const mailbox: Mailbox = { port: port2, doorbell: new Int32Array(new SharedArrayBuffer(4)) };
  const worker = new Worker(script, { workerData: mailbox, transferList: [port2] });
  const nextReply = blockingInbox<Reply>(mailbox.doorbell, () => receiveMessageOnPort(port1)?.message);
  const awaited = new Map<number | null, (reply: Reply) => void>();
  let tickets = 0;
  worker.on('message', (reply: Reply) => {
    awaited.get(reply.ticket)!(reply);
    awaited.delete(reply.ticket);
    if (awaited.size === 0) worker.unref();
  });
  worker.unref();
  return {
    wait(client, call, args) {
      worker.postMessage({ client, call, args, ticket: null } satisfies Request);
      return resultOf(nextReply());
    },
    ask(client, call, args) {
      const ticket = tickets++;
      worker.ref();
      worker.postMessage({ client, call, args, ticket } satisfies Request);
      return new Promise<Reply>((resolve) => awaited.set(ticket, resolve)).then(resultOf);
    },
  };
}

/** `script` is the build of server-clients.ts. Its thread starts at the first call, and ends with the caller's. */
export function serverLine(script: URL): ServerLine {
  let line: ServerLine | undefined;
  const started = (): ServerLine => (line ??= startClients(script));
  return { wait: (...call) => started().wait(...call), ask: (...call) => started().ask(...call) };
}

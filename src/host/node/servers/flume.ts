// The server that a Flume agent's Avro sink sends to.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server, type Socket } from 'node:net';
import { constants, createDeflate, createInflate } from 'node:zlib';
import avro from 'avsc';
import { SparkError } from '../../../engine/spark-error.ts';
import type { Later } from '../../../servers/calls.ts';
import type { FlumeCalls, ReceivedEvent } from '../../../servers/flume.ts';

const PROTOCOL = {
  protocol: 'AvroSourceProtocol',
  namespace: 'org.apache.flume.source.avro',
  types: [
    { type: 'enum', name: 'Status', symbols: ['OK', 'FAILED', 'UNKNOWN'] },
    {
      type: 'record',
      name: 'AvroFlumeEvent',
      fields: [
        { name: 'headers', type: { type: 'map', values: 'string' } },
        { name: 'body', type: 'bytes' },
      ],
    },
  ],
  messages: {
    append: { request: [{ name: 'event', type: 'AvroFlumeEvent' }], response: 'Status' },
    appendBatch: {
      request: [{ name: 'events', type: { type: 'array', items: 'AvroFlumeEvent' } }],
      response: 'Status',
    },
  },
};

type Answer = (error: null, status: 'OK') => void;

/** An agent keeps what is not acknowledged and sends it again, so closing loses nothing. */
class Listener {
  readonly server: Server;
  private readonly sockets = new Set<Socket>();
  private readonly waiting: { events: ReceivedEvent[]; answer: Answer }[] = [];
  private wake = (): void => {};

  constructor(isCompressed: boolean) {
    const hold = (events: ReceivedEvent[], answer: Answer): void => {
      this.waiting.push({ events, answer });
      this.wake();
    };
    // An agent that knows this protocol's hash from an earlier run is not sent its text, and then fails the handshake.
    const service = avro.Service.forProtocol({ ...PROTOCOL, doc: randomUUID() }).createServer();
    service.onMessage('append', ({ event }: { event: ReceivedEvent }, answer: Answer) => hold([event], answer));
    service.onMessage('appendBatch', ({ events }: { events: ReceivedEvent[] }, answer: Answer) => hold(events, answer));
    this.server = createServer((socket) => {
      const hangUp = (): void => void socket.destroy();
      this.sockets.add(socket.on('error', hangUp).on('close', () => this.sockets.delete(socket)));
      const readable = isCompressed ? socket.pipe(createInflate()).on('error', hangUp) : socket;
      const writable = isCompressed ? createDeflate({ flush: constants.Z_SYNC_FLUSH }) : socket;
      if (isCompressed) writable.pipe(socket);
      service.createChannel({ readable, writable } as never).on('error', hangUp);
    });
  }

  async take(): Promise<ReceivedEvent[] | null> {
    if (this.waiting.length === 0) await new Promise<void>((resolve) => (this.wake = resolve));
    if (!this.server.listening) return null;
    return this.waiting.splice(0).flatMap(({ events, answer }) => {
      answer(null, 'OK');
      return events.map(({ headers, body }) => ({ headers: { ...headers }, body: new Uint8Array(body) }));
    });
  }

  close(): void {
    this.server.close();
    for (const socket of this.sockets) socket.destroySoon();
    this.wake();
  }
}

const listeners = new Map<number, Listener>();
let opened = 0;

export const flumeCalls: Later<FlumeCalls> = {
  async listen(host, port, isCompressed) {
    const listener = new Listener(isCompressed);
    await once(listener.server.listen({ host, port }), 'listening').catch(({ code }: NodeJS.ErrnoException) => {
      const cause = code === 'EADDRINUSE' ? 'Another program has that port' : 'It must be an address of this computer';
      throw new SparkError(`Cannot listen for a Flume agent on ${host}:${port} (${code}). ${cause}.`);
    });
    listeners.set(++opened, listener);
    return opened;
  },
  take: async (id) => listeners.get(id)?.take() ?? null,
  async close(id) {
    listeners.get(id)?.close();
    listeners.delete(id);
  },
};

// Sources that are pushed to: sockets and Flume.
import type { Application } from '../../engine/driver/application.ts';
import { message, type Message } from '../../engine/events/message.ts';
import { errors } from '../../messages/en/errors/streaming.ts';
import type { FeedMessage } from '../../engine/events/stream-schema.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { flume, type ReceivedEvent } from '../../servers/flume.ts';
import type { StreamSource, Surroundings } from './source.ts';

/** Spark's defaults for `spark.streaming.blockInterval` and `spark.streaming.receiverRestartDelay`. */
const BLOCK_MS = 200;
const RETRY_MS = 2000;

function blockInterval({ conf }: Application): number {
  const [, amount, unit] = /^(\d+)(ms|s)?$/.exec(conf['spark.streaming.blockInterval'] ?? '') ?? [];
  return Number(amount) * (unit === 's' ? 1000 : 1) || BLOCK_MS;
}

/** As in Spark, what arrives in one block interval is one partition, so a batch with no records has none. */
export function receiver<T>(
  listen: (surroundings: Surroundings, store: (record: T) => void) => () => void,
): StreamSource<T[][]> {
  const blocks = new Map<number, T[]>();
  return {
    open(surroundings) {
      const blockMs = blockInterval(surroundings.application);
      return listen(surroundings, (record) => {
        const block = Math.floor(surroundings.clock.now() / blockMs);
        if (!blocks.get(block)?.push(record)) blocks.set(block, [record]);
      });
    },
    cut() {
      const content = [...blocks.values()];
      blocks.clear();
      return { content, records: content.reduce((sum, { length }) => sum + length, 0) };
    },
  };
}

function addressOf(hostname: string, port: number): string {
  if (typeof hostname !== 'string') throw new TypeError(errors.badHost());
  if (!Number.isInteger(port) || port < 0 || port > 65535) {
    throw new RangeError(errors.badPort(JSON.stringify(port)));
  }
  return `${hostname}:${port}`;
}

function explainClose(address: string, port: number, failure: string | null): Message {
  const retry = { address, seconds: RETRY_MS / 1000 };
  if (failure === null) return message('stream.socketClosed', retry);
  if (failure !== 'ECONNREFUSED') return message('stream.socketFailed', { ...retry, failure });
  return message('stream.socketRefused', { ...retry, port });
}

/** Lines from a TCP server or, where there is no network, from a terminal in the page. */
export function socketSource(hostname: string, port: number): StreamSource<string[][]> {
  const address = addressOf(hostname, port);
  return receiver(({ application, feeds }, onLine) => {
    const { readSocket } = application.driver.host;
    if (!readSocket) return feeds.subscribe({ kind: 'socket', name: address }, ({ text }) => onLine(text));
    let hangUp: () => void;
    const onClose = (failure: string | null): void => {
      application.log.notice(explainClose(address, port, failure));
      const timer = setTimeout(connect, RETRY_MS);
      hangUp = () => clearTimeout(timer);
    };
    const connect = (): void => void (hangUp = readSocket(hostname, port, { onLine, onClose }));
    connect();
    return () => hangUp();
  });
}

export interface FlumeRequest {
  operation: 'createStream' | 'createPollingStream';
  addresses: [hostname: string, port: number][];
  isCompressed: boolean;
}

/** Events from an agent's Avro sink or, where there is no network, from a feed in the page. */
export function flumeSource({ driver, log }: Application, request: FlumeRequest): StreamSource<ReceivedEvent[][]> {
  const { operation, addresses, isCompressed } = request;
  const names = addresses.map(([hostname, port]) => addressOf(hostname, port));
  if (driver.host.hasFeeds) {
    return receiver(({ feeds }, store) => {
      log.notice(message('stream.flumeBuiltIn'));
      const hear = ({ text, headers = {} }: FeedMessage): void =>
        store({ headers, body: new TextEncoder().encode(text) });
      const hangUps = names.map((name) => feeds.subscribe({ kind: 'flume', name }, hear));
      return () => hangUps.forEach((hangUp) => hangUp());
    });
  }
  if (operation === 'createPollingStream') {
    throw new SparkError(
      "createPollingStream is not supported on the command line, since it needs Spark 2's own sink inside the agent. Give the agent a sink of the type avro, and use createStream.",
    );
  }
  return receiver((_, store) => {
    const [now, later] = [flume.waiting(driver.host), flume.later(driver.host)];
    const listener = now.listen(...addresses[0], isCompressed);
    const receive = async (): Promise<void> => {
      for (let events; (events = await later.take(listener));) events.forEach((event) => store(event));
    };
    void receive();
    return () => now.close(listener);
  });
}

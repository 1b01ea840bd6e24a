// The connections to a cluster, and trying again when they fail.
import { setTimeout as sleep } from 'node:timers/promises';
import { Admin, Consumer, Producer, type BaseOptions, type GenericError } from '@platformatic/kafka';
import { SparkError } from '../../../engine/spark-error.ts';
import type { Cluster } from '../../../servers/kafka/cluster.ts';

const RETRY_MS = 500;

/** None of them connects before it is used. */
export class Session {
  readonly admin: Admin;
  readonly consumer: Consumer;
  readonly producer: Producer;

  constructor({ brokers, clientId, usesTls, login, requestTimeoutMs }: Cluster, groupId: string) {
    const options = {
      clientId,
      bootstrapBrokers: brokers,
      retries: 0,
      timeout: requestTimeoutMs,
      requestTimeout: requestTimeoutMs,
      ...(usesTls && { tls: {}, tlsServerName: true }),
      ...(login && { sasl: login }),
    } as BaseOptions;
    this.admin = new Admin(options);
    this.producer = new Producer(options);
    // It joins no group. These are what a consumer that is no member commits with.
    this.consumer = Object.assign(new Consumer({ ...options, groupId }), { generationId: -1, memberId: '' });
  }

  close(): void {
    this.consumer.memberId = null;
    for (const client of [this.admin, this.consumer, this.producer]) client.close(() => {});
  }
}

const sessions = new Map<string, Session>();

/** An error and all that led to it, the most particular last. */
export function causesOf(error: unknown): GenericError[] {
  if (!(error instanceof Error)) return [];
  const inner = error instanceof AggregateError ? error.errors : [];
  return [error as GenericError, ...[...inner, error.cause].flatMap(causesOf)];
}

/** The client counts a timeout as final, which Kafka's own does not. */
const mayPass = (causes: GenericError[]): boolean =>
  causes.some(({ canRetry, code }) => canRetry || code === 'PLT_KFK_NETWORK') &&
  !causes.some(({ code }) => code === 'PLT_KFK_AUTHENTICATION');

/**
 * Tries until the cluster's patience is used up, each time with new connections, since leaders may have moved. The
 * client's own retries keep to the leader that they first found.
 */
export async function withSession<Result>(
  cluster: Cluster,
  work: (session: Session) => Promise<Result>,
  group = 'shuffleboard',
): Promise<Result> {
  const [key, deadline] = [JSON.stringify([cluster, group]), Date.now() + cluster.patienceMs];
  for (;;) {
    const session = sessions.get(key) ?? new Session(cluster, group);
    sessions.set(key, session);
    try {
      return await work(session);
    } catch (error) {
      if (error instanceof SparkError) throw error;
      if (sessions.get(key) === session && sessions.delete(key)) session.close();
      const causes = causesOf(error);
      if (mayPass(causes) && Date.now() < deadline) {
        await sleep(RETRY_MS);
        continue;
      }
      const what = mayPass(causes)
        ? `No Kafka broker answered at ${cluster.brokers} for ${cluster.patienceMs / 1000} s`
        : `Error from Kafka at ${cluster.brokers}`;
      const { message, serverErrorMessage } = causes.at(-1)!;
      throw Object.assign(new Error(`${what}: ${serverErrorMessage ?? message}`), { name: 'KafkaException' });
    }
  }
}

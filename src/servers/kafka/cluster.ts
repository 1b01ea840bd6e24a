// How to reach a cluster, from the settings of Kafka's own client.
import { SparkError } from '../../engine/spark-error.ts';

/** It can hold a password, so it may go to tasks, and never to the log. */
export interface Cluster {
  brokers: string[];
  clientId: string;
  usesTls: boolean;
  login?: { mechanism: string; username: string; password: string };
  readsCommitted: boolean;
  acks: number;
  compression: string;
  mostRequestBytes: number;
  requestTimeoutMs: number;
  /** How long a call goes on trying. */
  patienceMs: number;
}

const [ANY, WHOLE] = [/^/, /^\d+$/];

/** The settings that have their effect, with their values. */
const SETTINGS: Record<string, RegExp> = {
  'bootstrap.servers': ANY,
  'client.id': ANY,
  'security.protocol': /^(SASL_)?(PLAINTEXT|SSL)$/i,
  'sasl.mechanism': /^(PLAIN|SCRAM-SHA-(256|512))$/,
  'sasl.jaas.config': ANY,
  'isolation.level': /^read_(un)?committed$/i,
  acks: /^(all|-1|0|1)$/,
  'compression.type': /^(none|gzip|snappy|lz4)$/,
  'max.request.size': WHOLE,
  'request.timeout.ms': WHOLE,
  'default.api.timeout.ms': WHOLE,
};

/** These tune the buffers and timers of Kafka's own client, and change no result. */
const TUNING =
  /^(fetch\..*|max\.(poll\..*|partition\.fetch\.bytes|block\.ms)|(session|delivery)\.timeout\.ms|heartbeat\.interval\.ms|linger\.ms|batch\.size|buffer\.memory|retries|retry\.backoff\.ms)$/;

function loginOf(settings: Record<string, string | undefined>, prefix: string): Cluster['login'] {
  const { 'sasl.mechanism': mechanism, 'sasl.jaas.config': jaas = '' } = settings;
  const [username, password] = ['username', 'password'].map((key) =>
    new RegExp(`\\b${key}\\s*=\\s*(["'])((?:\\\\.|[^\\\\])*?)\\1`).exec(jaas)?.[2].replace(/\\(.)/g, '$1'),
  );
  if (mechanism && username !== undefined && password !== undefined) return { mechanism, username, password };
  throw new SparkError(
    `SASL needs ${prefix}sasl.mechanism, and ${prefix}sasl.jaas.config with a username and a password.`,
  );
}

/** `prefix` is what the program wrote before each name. */
export function clusterOf(settings: Record<string, string | undefined>, prefix = ''): Cluster {
  for (const [name, value = ''] of Object.entries(settings)) {
    const values = Object.hasOwn(SETTINGS, name) ? SETTINGS[name] : undefined;
    if (values ? values.test(value) : TUNING.test(name)) continue;
    throw new SparkError(
      `The Kafka option ${prefix}${name}${values ? `=${value}` : ''} is not supported in Shuffleboard.`,
    );
  }
  const protocol = settings['security.protocol']?.toUpperCase() ?? '';
  return {
    brokers: settings['bootstrap.servers']?.replace(/\w+:\/\//g, '').match(/[^,\s]+/g) ?? [],
    clientId: settings['client.id'] ?? 'shuffleboard',
    usesTls: protocol.endsWith('SSL'),
    login: protocol.startsWith('SASL') ? loginOf(settings, prefix) : undefined,
    readsCommitted: /^read_committed$/i.test(settings['isolation.level'] ?? ''),
    acks: Number(settings.acks?.replace('all', '-1') ?? -1),
    compression: settings['compression.type'] ?? 'none',
    mostRequestBytes: Number(settings['max.request.size'] ?? 2 ** 20),
    requestTimeoutMs: Number(settings['request.timeout.ms'] ?? 30_000),
    patienceMs: Number(settings['default.api.timeout.ms'] ?? 60_000),
  };
}

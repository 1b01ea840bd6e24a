// Real servers on loopback, each with a temporary folder of its own.
import { execFileSync, spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import {
  chownSync,
  existsSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { jarsOf } from './installs.ts';

export const HOST = '127.0.0.1';
const port = (offset: number) => Number(process.env.PORT ?? 4173) + offset;
export const PORTS = {
  mysql: port(1),
  postgres: port(2),
  kafka: port(3),
  kafkaWithPassword: port(4),
  controller: port(5),
  flumeInput: port(6),
  flumeOutput: port(7),
  /** For a test's own use. */
  spare: port(8),
};
/** Every server has this user. */
export const [USER, PASSWORD] = ['student', 'tide-pool-71'];

const SMALL_JVM = ['-Xmx400m', '-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC'];

export async function isListening(at: number): Promise<boolean> {
  const socket = connect(at, HOST);
  return once(socket, 'connect')
    .then(Boolean, () => false)
    .finally(() => socket.destroy());
}

export class Server {
  readonly folder: string;
  /** The program and its arguments. */
  command: string[] = [];
  options: SpawnOptions = {};
  stopSignal: NodeJS.Signals = 'SIGTERM';
  isReady: () => boolean | Promise<boolean>;
  #child: ChildProcess | undefined;

  constructor(name: string, at: number) {
    this.folder = mkdtempSync(join(tmpdir(), `${name}-`));
    this.isReady = () => isListening(at);
  }

  /** Gives the path. */
  write(name: string, text: string): string {
    writeFileSync(join(this.folder, name), text);
    return join(this.folder, name);
  }

  prepare([program, ...args]: string[]): void {
    execFileSync(program, args, { ...this.options, cwd: this.folder, stdio: 'pipe' });
  }

  async start(): Promise<this> {
    if (await this.isReady()) throw new Error(`The port of ${this.command[0]} is taken. Set PORT.`);
    const [[program, ...args], path] = [this.command, join(this.folder, 'log')];
    const log = openSync(path, 'a');
    this.#child = spawn(program, args, { ...this.options, cwd: this.folder, stdio: ['ignore', log, log] });
    while (!(await this.isReady())) {
      if (this.#child.exitCode !== null) throw new Error(`${program} ended:\n${readFileSync(path, 'utf8')}`);
      await sleep(200);
    }
    return this;
  }

  async stop(signal = this.stopSignal): Promise<void> {
    if (this.#child?.kill(signal)) await once(this.#child, 'exit');
  }

  async remove(): Promise<void> {
    await this.stop();
    rmSync(this.folder, { recursive: true });
  }
}

function installed(program: string, debianPackage: string): string {
  if (existsSync(program)) return program;
  throw new Error(`There is no ${program}. Install Debian's package ${debianPackage}.`);
}

export function startMariaDb(): Promise<Server> {
  const server = new Server('mariadb', PORTS.mysql);
  const common = ['--no-defaults', `--datadir=${server.folder}/data`, '--innodb-log-file-size=8M'];
  const setUp = `CREATE DATABASE IF NOT EXISTS course CHARACTER SET utf8mb4;
CREATE USER IF NOT EXISTS ${USER}@'${HOST}' IDENTIFIED BY '${PASSWORD}';
GRANT ALL ON course.* TO ${USER}@'${HOST}';\n`;
  server.command = [
    installed('/usr/sbin/mariadbd', 'mariadb-server'),
    ...common,
    ...(process.getuid?.() === 0 ? ['--user=root'] : []),
    `--bind-address=${HOST}`,
    `--port=${PORTS.mysql}`,
    '--skip-name-resolve',
    `--socket=${server.folder}/socket`,
    `--init-file=${server.write('set-up.sql', setUp)}`,
  ];
  server.prepare(['mariadb-install-db', ...common, '--skip-test-db']);
  return server.start();
}

export function startPostgres(): Promise<Server> {
  const server = new Server('postgres', PORTS.postgres);
  const versions = installed('/usr/lib/postgresql', 'postgresql');
  const program = (name: string) => join(versions, readdirSync(versions).at(-1)!, 'bin', name);
  if (process.getuid?.() === 0) {
    // PostgreSQL will not run as root.
    const [uid, gid] = ['-u', '-g'].map((flag) => Number(execFileSync('id', [flag, 'nobody'])));
    chownSync(server.folder, uid, gid);
    server.options = { uid, gid };
  }
  const login = ['-U', USER, '--pwfile', server.write('password', PASSWORD), '-A', 'scram-sha-256'];
  server.prepare([program('initdb'), '-D', 'data', '-E', 'UTF8', '--no-locale', '--no-sync', ...login]);
  server.command = [program('postgres'), '-D', 'data', '-F', '-h', HOST, '-p', `${PORTS.postgres}`, '-k', ''];
  server.stopSignal = 'SIGINT';
  server.isReady = async () => {
    const [code] = await once(spawn(program('pg_isready'), ['-h', HOST, '-p', `${PORTS.postgres}`]), 'exit');
    return code === 0;
  };
  return server.start();
}

export const javaWith = (jars: string[]) => ['java', ...SMALL_JVM, '-cp', jars.join(delimiter)];

export function startKafka(): Promise<Server> {
  const server = new Server('kafka', PORTS.kafka);
  const listeners = `PLAINTEXT://${HOST}:${PORTS.kafka},SASL_PLAINTEXT://${HOST}:${PORTS.kafkaWithPassword}`;
  const settings = server.write(
    'server.properties',
    `process.roles=broker,controller
node.id=1
controller.quorum.voters=1@${HOST}:${PORTS.controller}
controller.listener.names=CONTROLLER
listener.security.protocol.map=CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT
listeners=${listeners},CONTROLLER://${HOST}:${PORTS.controller}
advertised.listeners=${listeners}
sasl.enabled.mechanisms=PLAIN
listener.name.sasl_plaintext.plain.sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required user_${USER}="${PASSWORD}";
log.dirs=data
log.cleaner.dedupe.buffer.size=2000000
num.partitions=3
offsets.topic.num.partitions=1
offsets.topic.replication.factor=1
transaction.state.log.num.partitions=1
transaction.state.log.replication.factor=1
transaction.state.log.min.isr=1`,
  );
  const java = javaWith(jarsOf('kafka'));
  server.prepare([...java, 'kafka.tools.StorageTool', 'format', '-t', 'c2h1ZmZsZWJvYXJkLWNoZQ', '-c', settings]);
  server.command = [...java, 'kafka.Kafka', settings];
  return server.start();
}

/** An agent that sends each line that is written to `flumeInput` on to `flumeOutput`, with the header `room`. */
export function startFlume(compression: 'none' | 'deflate'): Promise<Server> {
  const server = new Server('flume', PORTS.flumeInput);
  const settings = server.write(
    'agent.properties',
    `a.sources=in
a.channels=queue
a.sinks=out
a.channels.queue.type=memory
a.channels.queue.capacity=10000
a.sources.in.type=netcat
a.sources.in.bind=${HOST}
a.sources.in.port=${PORTS.flumeInput}
a.sources.in.channels=queue
a.sources.in.interceptors=mark
a.sources.in.interceptors.mark.type=static
a.sources.in.interceptors.mark.key=room
a.sources.in.interceptors.mark.value=b2
a.sinks.out.type=avro
a.sinks.out.hostname=${HOST}
a.sinks.out.port=${PORTS.flumeOutput}
a.sinks.out.compression-type=${compression}
a.sinks.out.channel=queue`,
  );
  server.command = [...javaWith(jarsOf('flume')), 'org.apache.flume.node.Application', '-n', 'a', '-f', settings];
  return server.start();
}

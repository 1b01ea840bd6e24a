// Apache Spark's daemons, with every address and web interface on loopback.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, openSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect } from '@playwright/test';

const LOOPBACK = '127.0.0.1';
/** The site has PORT, and Spark the few after it. */
const port = (offset: number) => Number(process.env.PORT ?? 4173) + offset;

export const PORTS = { master: port(1), masterUi: port(2), history: port(3), workers: [port(4), port(6)] };
export const MASTER = `spark://${LOOPBACK}:${PORTS.master}`;
export const SCRATCH = resolve('test-results/spark');
export const SPARK_PREFIX = resolve(process.env.SPARK_PREFIX ?? 'node_modules/.cache/spark');

export const SPARK_ENV = {
  ...process.env,
  PATH: `${join(SPARK_PREFIX, 'bin')}:${process.env.PATH}`,
  SPARK_HOME: undefined,
  SPARK_CONF_DIR: join(SCRATCH, 'conf'),
  SPARK_LOCAL_IP: LOOPBACK,
  SPARK_LOCAL_HOSTNAME: LOOPBACK,
  SPARK_LOCAL_DIRS: join(SCRATCH, 'local'),
  PYSPARK_PYTHON: join(SPARK_PREFIX, 'bin/python'),
  PYTHONIOENCODING: 'utf-8',
  // These JVMs are too short-lived to repay the optimising compiler.
  JAVA_TOOL_OPTIONS: '-XX:TieredStopAtLevel=1 -XX:+UseSerialGC',
};

/** Gives the function that stops it. */
export function startDaemon(name: string, mainClass: string, args: (string | number)[]): () => Promise<unknown> {
  mkdirSync(SCRATCH, { recursive: true });
  const log = openSync(join(SCRATCH, `${name}.log`), 'w');
  const daemon = spawn('spark-class', [`org.apache.spark.deploy.${mainClass}`, ...args.map(String)], {
    env: SPARK_ENV,
    stdio: ['ignore', log, log],
  });
  const ended = once(daemon, 'exit');
  return () => (daemon.kill(), ended);
}

export async function getJson(at: number, path: string) {
  const response = await fetch(`http://${LOOPBACK}:${at}/${path}`);
  if (!response.ok) throw new Error(`${path}: ${response.status} ${await response.text()}`);
  return response.json();
}

export function eventually(ask: () => Promise<unknown>) {
  return expect.poll(() => ask().catch(String), { timeout: 180_000 });
}

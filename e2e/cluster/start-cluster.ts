// Starts a standalone master and two workers of one core each, installing Spark first if it is missing.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SPARK_VERSION } from '../../src/engine/spark-version.ts';
import { eventually, getJson, MASTER, PORTS, SCRATCH, SPARK_ENV, SPARK_PREFIX, startDaemon } from './spark.ts';

const DEFAULTS = `
spark.master.rest.enabled false
spark.ui.enabled false
spark.driver.host 127.0.0.1
spark.driver.bindAddress 127.0.0.1
spark.executor.memory 512m
spark.cores.max 2
spark.scheduler.minRegisteredResourcesRatio 1
spark.history.ui.port ${PORTS.history}
spark.history.fs.logDirectory file://${join(SCRATCH, 'history')}
`;

export default async function startCluster() {
  if (!existsSync(join(SPARK_PREFIX, 'bin/spark-submit'))) {
    const packages = [`pyspark=${SPARK_VERSION}`, 'python=3.13'];
    execFileSync('micromamba', ['create', '-y', '-p', SPARK_PREFIX, '-c', 'conda-forge', ...packages], {
      stdio: 'inherit',
    });
  }
  mkdirSync(SPARK_ENV.SPARK_CONF_DIR, { recursive: true });
  writeFileSync(join(SPARK_ENV.SPARK_CONF_DIR, 'spark-defaults.conf'), DEFAULTS);

  const at = (port: number, ui: number) => ['--host', '127.0.0.1', '--port', port, '--webui-port', ui];
  const daemons = [
    startDaemon('master', 'master.Master', at(PORTS.master, PORTS.masterUi)),
    ...PORTS.workers.map((port) => {
      const size = ['--cores', 1, '--memory', '1g', '--work-dir', join(SCRATCH, `work-${port}`)];
      return startDaemon(`worker-${port}`, 'worker.Worker', [...at(port, port + 1), ...size, MASTER]);
    }),
  ];
  const stop = () => Promise.all(daemons.map((stopDaemon) => stopDaemon()));
  try {
    await eventually(async () => (await getJson(PORTS.masterUi, 'json/')).aliveworkers).toBe(2);
  } catch (error) {
    await stop();
    throw error;
  }
  return stop;
}

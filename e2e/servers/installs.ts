// What the check needs from Maven Central and PyPI. Each is fetched once.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

const FOLDER = resolve('node_modules/.cache/servers');

const ARTIFACTS = {
  kafka: ['org.apache.kafka:kafka_2.13:4.1.2'],
  flume: ['org.apache.flume:flume-ng-node:1.11.0'],
  connectors: [
    'org.apache.spark:spark-sql-kafka-0-10_2.13:4.1.1',
    'org.apache.spark:spark-streaming-kafka-0-10_2.13:4.1.4',
    'com.mysql:mysql-connector-j:8.4.0',
    'org.postgresql:postgresql:42.7.8',
  ],
};

function pomOf(artifacts: string[]): string {
  const tags = (artifact: string) =>
    artifact.replace(/(.*):(.*):(.*)/, '<groupId>$1</groupId><artifactId>$2</artifactId><version>$3</version>');
  const dependencies = artifacts.map((artifact) => `<dependency>${tags(artifact)}</dependency>`).join('');
  return `<project><modelVersion>4.0.0</modelVersion>${tags('check:servers:1')}<dependencies>${dependencies}</dependencies></project>`;
}

export function jarsOf(name: keyof typeof ARTIFACTS): string[] {
  const [cwd, jars] = [join(FOLDER, name), join(FOLDER, name, 'jars')];
  if (!existsSync(jars)) {
    mkdirSync(cwd, { recursive: true });
    writeFileSync(join(cwd, 'pom.xml'), pomOf(ARTIFACTS[name]));
    const goal = ['dependency:copy-dependencies', '-DincludeScope=runtime', '-DoutputDirectory=partial'];
    execFileSync('mvn', ['-q', '-B', ...goal], { cwd, stdio: 'inherit' });
    renameSync(join(cwd, 'partial'), jars);
  }
  return readdirSync(jars).map((jar) => join(jars, jar));
}

/** A folder for PYTHONPATH. */
export function pymysqlFolder(): string {
  const folder = join(FOLDER, 'python');
  if (!existsSync(folder))
    execFileSync('python3', ['-m', 'pip', 'install', '-q', '--target', folder, 'pymysql'], { stdio: 'inherit' });
  return folder;
}

import { currentDriver } from '../../../engine/driver/driver.ts';
import { atSite, callSite } from '../../../engine/serialization/index.ts';
import { createDisplay } from '../../../session/display.ts';
import { SparkConf, SparkContext, type RDD } from '../../../rdd/index.ts';
import type { SessionState } from '../../../sql/api/session-state.ts';
import type { DataFrameReader } from '../../../sql/api/read-write.ts';
import { SparkSession, type DataFrame } from '../../../sql/index.ts';
import { show } from '../../library/values.ts';
import { shellContext } from '../rdd.ts';
import { createDataset } from './datasets.ts';
import { leafEncoder } from './encoders.ts';
import type { UserDefinedFunction } from './user-functions.ts';

export class Builder {
  private readonly conf = new SparkConf();

  config(key: string | SparkConf, value?: unknown): this {
    this.conf.setAll(typeof key === 'string' ? [[key, show(value)]] : key.getAll());
    return this;
  }

  /** A session that is running already takes the settings of SQL. */
  getOrCreate(): SparkSession {
    const session = new SparkSession(SparkContext.getOrCreate(this.conf));
    const { conf } = session.sparkContext.application;
    for (const [key, value] of this.conf.getAll())
      if (key.startsWith('spark.sql.') && conf[key] !== value) session.conf.set(key, value);
    return session;
  }
}

export const shellSession = (): SparkSession => new SparkSession(shellContext());
export const stateOf = (session: SparkSession): SessionState => session.range(0).frame.state;

export function register(session: SparkSession, name: string, fn: UserDefinedFunction): UserDefinedFunction {
  stateOf(session).udfs.set(name.toLowerCase(), fn.named(name));
  return fn.withName(name);
}

/** As in Databricks' notebooks. */
export const display = (data: DataFrame): Promise<void> => createDisplay(currentDriver())(data);

export const linesAsDataset = (lines: RDD<unknown>): DataFrame =>
  createDataset(stateOf(new SparkSession(lines.sparkContext)), lines, leafEncoder('String'));

/** The format `libsvm` is ml's, and runs a job. */
export async function load(reader: DataFrameReader, paths: string[]): Promise<DataFrame> {
  const { format, options } = reader['settings'];
  if (format.toLowerCase() !== 'libsvm') return reader.load(...paths);
  const [driver, site] = [currentDriver(), callSite()];
  const { loadLibsvm } = await import('../../../ml/pipeline/libsvm-source.ts');
  driver.pool.requireLibrary('ml');
  const { numfeatures = -1, vectortype } = Object.fromEntries(
    Object.entries(options).map(([key, value]) => [key.toLowerCase(), value]),
  );
  const settings = { numFeatures: Number(numfeatures), vectorType: vectortype as 'dense' | undefined };
  return atSite(site, () => loadLibsvm(SparkContext.getOrCreate(), paths.join(), settings));
}

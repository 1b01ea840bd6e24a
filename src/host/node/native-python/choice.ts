import type { Conf } from '../../../engine/conf.ts';

export interface PythonCommand {
  program: string;
  /** The setting or variable that named it. */
  namedBy: string;
}

export interface PythonChoice {
  driver: PythonCommand;
  executors: PythonCommand;
}

/** The interpreters that spark-submit would start, or none where the built-in one is meant. */
export function choosePython(conf: Conf, env: NodeJS.ProcessEnv): PythonChoice | undefined {
  const given = { ...env, ...conf };
  const firstOf = (...names: string[]): PythonCommand | undefined =>
    names.flatMap((namedBy) => (given[namedBy] ? { program: given[namedBy], namedBy } : []))[0];
  const executors = firstOf('spark.pyspark.python', 'PYSPARK_PYTHON', 'spark.pyspark.driver.python');
  const driver = firstOf('spark.pyspark.driver.python', 'spark.pyspark.python', 'PYSPARK_DRIVER_PYTHON');
  return executors && { driver: driver ?? executors, executors };
}

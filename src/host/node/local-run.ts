import { availableParallelism } from 'node:os';
import type { Conf } from '../../engine/conf.ts';
import type { EventListener } from '../../engine/events/event-log.ts';
import type { ProgramError } from '../../engine/events/schema.ts';
import { expandGlob } from '../../engine/files/input-files.ts';
import type { RunRequest } from '../../session/run-request.ts';
import { Session } from '../../session/session.ts';
import { REAL_SPARK_FLAGS, SETTING_FLAGS, type CommandLine } from './flags.ts';
import { choosePython } from './native-python/choice.ts';
import { withNativePython } from './native-python/host.ts';
import type { NodeHost } from './node-host.ts';
import { printEvent, printNote } from './terminal.ts';
import { TraceWriter } from './trace-writer.ts';
import { UsageError } from './usage-error.ts';

export type Program = Pick<RunRequest, 'language' | 'code' | 'path' | 'args' | 'mainClass'>;

export interface LocalRun {
  session: Session;
  /** The error that ended the program, if one did. */
  ended: Promise<ProgramError | null>;
  close(): void;
}

/** The settings that list files, with each glob replaced by what it matches. */
function listedFiles({ files }: NodeHost, conf: Conf): Conf {
  const expand = (flag: string, pattern: string): string[] => {
    const matches = expandGlob(files, files.resolve(pattern));
    if (matches.length === 0) throw new UsageError(`--${flag} names ${pattern}, which is not on this machine.`);
    return matches;
  };
  const given = ['files', 'py-files'].filter((flag) => conf[SETTING_FLAGS[flag]]);
  return Object.fromEntries(
    given.map((flag) => {
      const patterns = conf[SETTING_FLAGS[flag]].split(',').map((pattern) => pattern.trim());
      return [SETTING_FLAGS[flag], patterns.flatMap((pattern) => (pattern ? expand(flag, pattern) : [])).join()];
    }),
  );
}

/** Starts a program on this machine, printing what it prints. */
export function runLocally(
  host: NodeHost,
  program: Program,
  { flags }: CommandLine,
  conf: Conf,
  listener?: EventListener,
): LocalRun {
  if (conf['spark.submit.deployMode'] === 'cluster') {
    throw new UsageError('Cluster deploy mode is not compatible with a local master. Name the cluster with --master.');
  }
  for (const flag of REAL_SPARK_FLAGS)
    if (flags.has(flag) && !(flag === 'class' && program.language === 'scala'))
      printNote(`--${flag} has an effect only on real Spark.`);
  conf = { ...conf, ...listedFiles(host, conf) };
  const tracePath = flags.get('trace');
  const trace = tracePath === undefined ? undefined : new TraceWriter(tracePath, program);

  const executors = availableParallelism();
  const python = program.language === 'python' && choosePython(conf, process.env);
  const session = new Session(python ? withNativePython(host, python) : host, program.language, Math.min(executors, 2));
  process.on('uncaughtException', (error) => session.fail(error));
  process.on('unhandledRejection', (error) => session.fail(error));
  const ended = session.run({ ...program, conf, executors, faults: [], paceMs: 0 }, (event) => {
    printEvent(event, program.path);
    trace?.add(event);
    listener?.(event);
  });
  const close = (): void => {
    session.close();
    trace?.close();
  };
  return { session, ended, close };
}

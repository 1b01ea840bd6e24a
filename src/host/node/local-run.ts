import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import type { Conf } from '../../engine/conf.ts';
import type { EventListener } from '../../engine/events/event-log.ts';
import type { ProgramError } from '../../engine/events/schema.ts';
import { splitUrl } from '../../engine/files/paths.ts';
import type { Host } from '../../engine/host.ts';
import type { RunRequest } from '../../session/run-request.ts';
import { Session } from '../../session/session.ts';
import { REAL_SPARK_FLAGS, SETTING_FLAGS, type CommandLine } from './flags.ts';
import { printEvent, printNote } from './terminal.ts';
import { TraceWriter } from './trace-writer.ts';
import { UsageError } from './usage-error.ts';

export type Program = Pick<RunRequest, 'language' | 'code' | 'path' | 'args'>;

export interface LocalRun {
  session: Session;
  /** The error that ended the program, if one did. */
  ended: Promise<ProgramError | null>;
  close(): void;
}

function checkListedFiles(conf: Conf): void {
  for (const flag of ['files', 'py-files']) {
    const paths = conf[SETTING_FLAGS[flag]]?.split(',').map((path) => path.trim()) ?? [];
    const missing = paths.find((path) => path && !existsSync(splitUrl(path).path));
    if (missing) throw new UsageError(`--${flag} names ${missing}, which is not on this machine.`);
  }
}

/** Starts a program on this machine, printing what it prints. */
export function runLocally(
  host: Host,
  program: Program,
  { flags }: CommandLine,
  conf: Conf,
  listener?: EventListener,
): LocalRun {
  if (conf['spark.submit.deployMode'] === 'cluster') {
    throw new UsageError('Cluster deploy mode is not compatible with a local master. Name the cluster with --master.');
  }
  for (const flag of REAL_SPARK_FLAGS) if (flags.has(flag)) printNote(`--${flag} has an effect only on real Spark.`);
  checkListedFiles(conf);
  const tracePath = flags.get('trace');
  const trace = tracePath === undefined ? undefined : new TraceWriter(tracePath, program);

  const executors = availableParallelism();
  const session = new Session(host, program.language, Math.min(executors, 2));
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

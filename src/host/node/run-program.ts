// Runs programs inside the calling thread, for tests. Tasks and results are serialised as they always are.
import type { EventListener } from '../../engine/events/event-log.ts';
import type { EngineEvent, ProgramError } from '../../engine/events/schema.ts';
import type { WorkerHandle, WorkerRole } from '../../engine/host.ts';
import type { PythonHost } from '../../python/platform.ts';
import type { RunRequest } from '../../session/run-request.ts';
import { Session } from '../../session/session.ts';
import { WORKER_ROLES } from '../../session/worker-roles.ts';
import { createNodeHost } from './node-host.ts';

const built = createNodeHost(new URL('../../../dist/cli/worker.js', import.meta.url));

/** A Python program blocks its thread, so it gets a real one, from the built command line. */
function startInThread(role: WorkerRole): WorkerHandle {
  if (role === 'python') return built.startWorker(role);
  const { port1, port2 } = new MessageChannel();
  WORKER_ROLES[role](host, port2);
  return { port: port1, onCrash() {}, terminate: () => port2.close() };
}

const host: PythonHost = { ...built, startWorker: startInThread, hasFeeds: true };

export interface ProgramRun {
  events: EngineEvent[];
  /** All that was printed to stdout. */
  output: string;
  error: ProgramError | null;
}

/** One at a time: a thread has one driver. Paths are real files, relative to the working folder. `more` continues the session. */
export async function runProgram(
  code: string,
  { onEvent, ...options }: Partial<RunRequest> & { onEvent?: EventListener } = {},
  more?: (session: Session) => Promise<void>,
): Promise<ProgramRun> {
  const defaults = { path: 'main.ts', args: [], executors: 2, conf: {}, faults: [], paceMs: 0 };
  const request: RunRequest = { language: 'typescript', code, ...defaults, ...options };
  const session = new Session(host, request.language, 0);
  const events: EngineEvent[] = [];
  const fail = (reason: unknown): void => session.fail(reason);
  process.on('unhandledRejection', fail);
  const error = await session.run(request, (event) => {
    events.push(event);
    onEvent?.(event);
  });
  await more?.(session);
  const prints = events.flatMap((event) => (event.type === 'output' && event.stream === 'stdout' ? event.text : []));
  const run = { events: [...events], output: prints.join(''), error };
  session.close();
  // Jobs that a failure has cancelled reject just after it.
  await new Promise(setImmediate);
  process.off('unhandledRejection', fail);
  return run;
}

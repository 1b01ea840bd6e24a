import { safeParse } from 'valibot';
import type { EngineEvent } from '../../engine/events/schema.ts';
import { PROGRAM_ID } from '../../engine/events/sources.ts';
import type { FileChange } from '../../engine/files/file-change.ts';
import { loading as words } from '../../messages/en/loading.ts';
import type { Language, RunRequest } from '../../session/run-request.ts';
import { sandboxMessage, type PageMessage } from './protocol.ts';
import type { RunHandle, RunListener, Runner } from './run-handle.ts';
import { openSandboxFrame, type SandboxFrame } from './sandbox-frame.ts';

/** The name of the error that ends a run whose sandbox is gone. */
export const DRIVER_LOST = 'DriverLost';

/** Each delivery costs the page a redraw, so a flood of messages is passed on in a few. */
const DELIVERY_MS = 40;
/** Ending workers takes the processor, so a sandbox that is at rest is removed only once a small run is over. */
const IDLE_REMOVAL_MS = 250;

/** One frame, which runs one program and is never used again. */
class Sandbox {
  readonly language: Language;
  hasCrashed = false;
  private readonly frame: SandboxFrame;
  private listener: RunListener | undefined;
  private lastTime = 0;
  private isIdle = false;
  private readonly undelivered: EngineEvent[][] = [];

  constructor(language: Language, executors: number, memoryBytes?: number) {
    this.language = language;
    this.frame = openSandboxFrame((reason) => this.crashed(reason), memoryBytes);
    this.frame.port.onmessage = ({ data }) => this.receive(data);
    this.post({ type: 'prepare', language, executors });
  }

  run(request: RunRequest, files: ReadonlyMap<string, Blob>, listener: RunListener): RunHandle {
    this.listener = listener;
    const writes = [...files].map(([path, content]): FileChange => ({ kind: 'write', path, content }));
    this.post({ type: 'run', request, files: writes });
    return {
      evaluate: (source) => this.post({ type: 'evaluate', source }),
      interrupt: () => this.post({ type: 'interrupt' }),
      injectFault: (fault) => this.post({ type: 'injectFault', fault }),
      setPace: (paceMs) => this.post({ type: 'setPace', paceMs }),
      steerStream: (command) => this.post({ type: 'steerStream', command }),
      changeFiles: (changes) => this.post({ type: 'changeFiles', changes }),
      isSilent: this.frame.isSilent,
      stop: () => this.stop(),
    };
  }

  stop(): void {
    this.listener = undefined;
    if (this.isIdle) setTimeout(this.frame.remove, IDLE_REMOVAL_MS);
    else this.frame.remove();
  }

  private post(message: PageMessage): void {
    this.isIdle = false;
    this.frame.port.postMessage(message);
  }

  private receive(data: unknown): void {
    const parsed = safeParse(sandboxMessage, data, { abortEarly: true });
    if (!parsed.success) return this.crashed(`it sent a malformed message (${parsed.issues[0].message.slice(0, 200)})`);
    const { events, files } = parsed.output;
    this.lastTime = events.at(-1)?.time ?? this.lastTime;
    if (files.length > 0) this.listener?.onFiles(files);
    if (events.length > 0) this.enqueue(events);
  }

  private enqueue(events: EngineEvent[]): void {
    this.undelivered.push(events);
    this.isIdle = events.some(({ type }) => type === 'sourceEnded');
    if (this.isIdle) this.deliver();
    else if (this.undelivered.length === 1) setTimeout(() => this.deliver(), DELIVERY_MS);
  }

  private deliver(): void {
    const events = this.undelivered.splice(0).flat();
    if (events.length > 0) this.listener?.onEvents(events);
  }

  private crashed(reason: string): void {
    this.hasCrashed = true;
    this.frame.remove();
    const error = { name: DRIVER_LOST, message: words.driverDied(reason), site: null };
    this.enqueue([{ type: 'sourceEnded', time: this.lastTime, source: PROGRAM_ID, error }]);
  }
}

/** Runs a program beside the page's own, with a limit on each of its Python interpreters' memory. */
export function startApart(
  request: RunRequest,
  files: ReadonlyMap<string, Blob>,
  memoryBytes: number,
  listener: RunListener,
): RunHandle {
  return new Sandbox(request.language, request.mostExecutors ?? request.executors, memoryBytes).run(
    request,
    files,
    listener,
  );
}

let spare: Sandbox | undefined;

function spareFor(language: Language, executors: number): Sandbox {
  if (spare?.language === language && !spare.hasCrashed) return spare;
  spare?.stop();
  return (spare = new Sandbox(language, executors));
}

export const runner: Runner = {
  prepare: (language, executors) => void spareFor(language, executors),
  start(request, files, listener) {
    const sandbox = spareFor(request.language, request.executors);
    spare = undefined;
    return sandbox.run(request, files, listener);
  },
};

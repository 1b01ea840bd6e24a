import type { EngineEvent, Fault, Source } from '../../engine/events/schema.ts';
import type { StreamCommand } from '../../engine/events/stream-schema.ts';
import type { FileChange } from '../../engine/files/file-change.ts';
import type { Language, RunRequest } from '../../session/run-request.ts';

export interface RunListener {
  /** Validated events, in order. The program is over at its `sourceEnded`, which a crash produces too. */
  onEvents(events: EngineEvent[]): void;
  /** Files that the run wrote or removed. */
  onFiles(changes: FileChange[]): void;
}

/** A run's sandbox. It outlives the program, so that the shell and faults can continue in its context. */
export interface RunHandle {
  /** Runs a further source, such as a shell entry, which ends with its own `sourceEnded`. */
  evaluate(source: Source): void;
  /** Cancels the jobs of the source that is running, which then ends unless it is busy by itself. */
  interrupt(): void;
  injectFault(fault: Fault): void;
  setPace(paceMs: number): void;
  steerStream(command: StreamCommand): void;
  changeFiles(changes: FileChange[]): void;
  /** Whether the sandbox has stopped answering, which takes longer to be reported as a crash. */
  isSilent(): boolean;
  /** Destroys the sandbox, at once if it is busy. The listener hears nothing more. */
  stop(): void;
}

export interface Runner {
  /** Readies a spare sandbox, so that the next run starts at once. */
  prepare(language: Language, executors: number): void;
  /** Runs a program in a fresh sandbox. `files` maps absolute workspace paths to contents. */
  start(request: RunRequest, files: ReadonlyMap<string, Blob>, listener: RunListener): RunHandle;
}

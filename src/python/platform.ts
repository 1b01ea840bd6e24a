import type { PyodideAPI } from 'pyodide';
import type { FileSystem } from '../engine/files/file-system.ts';
import type { Host } from '../engine/host.ts';
import type { Wheel } from './packages.ts';

/** Keeps an interpreter's files in step with the host's. */
export interface FileBridge {
  /** Call it before Python runs, since other threads may have changed files. */
  toPython(): void;
  /** Call it when Python has run, before the host's changes are taken. */
  fromPython(): void;
}

/** All that differs for Python between the page and the command line. */
export interface PythonPlatform {
  /** A new interpreter, restored from the snapshot. */
  restore(): Promise<PyodideAPI>;
  /** The `pyspark` package, compiled and zipped. */
  loadArchive(): Promise<Uint8Array>;
  /** The package that provides a top-level module, and those that it needs. */
  loadWheels(module: string): Promise<Wheel[]>;
  bridgeFiles(pyodide: PyodideAPI, files: FileSystem): FileBridge;
  environment: Record<string, string | undefined>;
  /** Fills the buffer from standard input, and gives the number of bytes. */
  readInput(buffer: Uint8Array): number;
  /** Takes a message that is already queued. A platform that has this blocks with Atomics, any other with JSPI. */
  receiveQueued?(port: MessagePort): unknown;
}

export interface TaskListener {
  receive(message: Uint8Array): void;
  print(text: string): void;
}

/** An executor's interpreter. Tasks are synchronous, so it tells its listener of things only inside `advance`. */
export interface TaskPython {
  send(message: Uint8Array): void;
  /** Waits until Python has done some of what it was sent. Throws if the interpreter dies. */
  advance(): void;
  beginTask(): void;
  endTask(): void;
}

export interface PythonHost extends Host {
  /** An executor has this if its tasks run in a native interpreter. */
  connectNativePython?(listener: TaskListener): TaskPython;
  loadPythonPlatform(): Promise<PythonPlatform>;
}

import type { PyodideAPI } from 'pyodide';
import type { OutputStream } from '../engine/executor/task-protocol.ts';
import { SparkError } from '../engine/spark-error.ts';
import { errors } from '../messages/en/errors/interpreter.ts';
import type { FileBridge, PythonHost } from './platform.ts';
import { ARCHIVE_PATH } from './snapshot.ts';

/** An interpreter's only ways out. */
export interface Connection {
  send(message: Uint8Array): void;
  /** Python blocks on a promise, which it may do only inside `serveForever`. */
  receive(): Uint8Array | Promise<Uint8Array>;
  print(stream: OutputStream, text: string): void;
  /** Hears of a fatal error, such as a native stack overflow, after which a promise from Python never settles. */
  onDeath?(error: unknown): void;
}

export interface PythonInterpreter {
  pyodide: PyodideAPI;
  files: FileBridge;
  /** Handles the next message. */
  serveOne(): void;
}

export async function startInterpreter(host: PythonHost, connection: Connection): Promise<PythonInterpreter> {
  const platform = await host.loadPythonPlatform();
  const [pyodide, archive] = await Promise.all([platform.restore(), platform.loadArchive()]);
  pyodide.FS.writeFile(ARCHIVE_PATH, archive);
  const writer = (stream: OutputStream): { write(bytes: Uint8Array): number } => {
    const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
    return {
      write(bytes) {
        connection.print(stream, decoder.decode(bytes, { stream: true }));
        return bytes.length;
      },
    };
  };
  pyodide.setStdout(writer('stdout'));
  pyodide.setStderr(writer('stderr'));
  pyodide.setStdin({ read: platform.readInput });
  // Pyodide's own handler writes to the program's stdout, and asks the user to report a bug.
  Reflect.get(pyodide, '_api').fatal_error = (error: unknown): never => {
    connection.onDeath?.(error);
    throw error;
  };
  const files = platform.bridgeFiles(pyodide, host.files);
  const { connect } = pyodide.pyimport('pyspark._runtime.built_in');
  const serveOne = connect(connection.send, connection.receive, JSON.stringify(platform.environment));
  return { pyodide, files, serveOne };
}

/** Python's own exceptions are all caught in Python, so whatever else comes out of it has ended the interpreter. */
export function describeDeath(error: unknown): SparkError {
  const reason = error instanceof Error ? error.message : String(error);
  const cause = /call stack|recursion/i.test(reason) ? errors.tooDeep() : '';
  return new SparkError(errors.died(reason, cause));
}

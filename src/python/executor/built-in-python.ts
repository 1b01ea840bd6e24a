import { describeDeath, startInterpreter } from '../interpreter.ts';
import type { PythonHost, TaskListener, TaskPython } from '../platform.ts';

/** Pyodide on the executor's own thread. */
export async function startBuiltInPython(host: PythonHost, listener: TaskListener): Promise<TaskPython> {
  const inbox: Uint8Array[] = [];
  const { serveOne, files } = await startInterpreter(host, {
    send: listener.receive,
    receive: () => inbox.shift() as Uint8Array,
    print: (_stream, text) => listener.print(text),
  });
  return {
    send: (message) => inbox.push(message),
    advance() {
      try {
        serveOne();
      } catch (error) {
        throw describeDeath(error);
      }
    },
    beginTask: files.toPython,
    endTask: files.fromPython,
  };
}

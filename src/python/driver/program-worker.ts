// The worker in which a Python program runs. It is not the driver's own, because an action blocks it.
import { Batcher } from '../../engine/events/batcher.ts';
import type { OutputStream } from '../../engine/executor/task-protocol.ts';
import type { FileChange } from '../../engine/files/file-change.ts';
import { errors } from '../../messages/en/errors/interpreter.ts';
import { awaitedInbox, blockingInbox } from '../inbox.ts';
import { describeDeath, startInterpreter } from '../interpreter.ts';
import type { PythonHost, PythonPlatform } from '../platform.ts';

export interface Envelope {
  message: Uint8Array;
  /** A native interpreter has none to tell of, since it uses the real files. */
  files?: FileChange[];
}

export type FromProgram =
  | Envelope
  | { prints: [OutputStream, string][] }
  /** The driver must add to it and notify after each message. */
  | { doorbell: Int32Array }
  | { death: string };

function openInbox(port: MessagePort, { receiveQueued }: PythonPlatform): () => Envelope | Promise<Envelope> {
  if (!receiveQueued) return awaitedInbox(port);
  const doorbell = new Int32Array(new SharedArrayBuffer(4));
  port.postMessage({ doorbell } satisfies FromProgram);
  return blockingInbox(doorbell, () => receiveQueued(port) as Envelope | undefined);
}

/** A failure to start is reported as the interpreter's death, so that no call waits for ever. */
export const serveProgram = (host: PythonHost, port: MessagePort): Promise<void> =>
  serve(host, port).catch(({ message }: Error) => port.postMessage({ death: message } satisfies FromProgram));

async function serve(host: PythonHost, port: MessagePort): Promise<void> {
  const post = (content: FromProgram): void => port.postMessage(content);
  const platform = await host.loadPythonPlatform();
  const { receiveQueued } = platform;
  if (!receiveQueued && !('Suspending' in WebAssembly)) return post({ death: errors.noJspi() });
  const next = openInbox(port, platform);
  const prints = new Batcher<[OutputStream, string]>((batch) => post({ prints: batch }));

  function open({ message, files = [] }: Envelope): Uint8Array {
    host.files.apply(files);
    interpreter.files.toPython();
    return message;
  }

  const die = (error: unknown): void => {
    prints.flush();
    post({ death: describeDeath(error).message });
  };

  const interpreter = await startInterpreter(host, {
    send(message) {
      prints.flush();
      interpreter.files.fromPython();
      post({ message, files: host.files.takeChanges() });
    },
    onDeath: die,
    receive() {
      const envelope = next();
      return envelope instanceof Promise ? envelope.then(open) : open(envelope);
    },
    print(stream, text) {
      prints.add([stream, text]);
      prints.flushSoon();
    },
  });

  const { serve_forever: serveForever } = interpreter.pyodide.pyimport('pyspark._runtime.gateway');
  try {
    await (receiveQueued ? serveForever() : serveForever.callPromising());
  } catch (error) {
    die(error);
  }
}

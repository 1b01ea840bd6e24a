import type { ProgramError, Site } from '../../engine/events/schema.ts';
import { DescribedError, describeError } from '../../engine/program-error.ts';
import { readPickle } from './read-pickle.ts';
import { construct, Kept, PythonObject } from './values.ts';
import { writePickle } from './write-pickle.ts';

const WIRE = 'pyspark._runtime.wire';

/** A Python `Callback`. It runs when Python next waits on the gateway: in any call, in `time.sleep`, or when idle. */
export type PythonCallback = (...args: unknown[]) => Promise<unknown>;

/** A function's full name, or a callback's number. */
type Target = string | number;
type Outcome = { value: unknown } | { error: unknown };

/** A call with a null id wants no answer. Every message from Python starts with the handles that it has let go of. */
type FromPython =
  | [released: number[], 'call', id: number | null, name: string, args: unknown[], site: Site | null]
  | [released: number[], 'return', id: number, value: unknown]
  | [released: number[], 'throw', id: number, error: ProgramError];

export interface GatewayOptions {
  send(message: Uint8Array): void;
  /** Answers a call from Python, at once or with a promise. */
  answer(name: string, args: unknown[], site: Site | null): unknown;
  /** Makes the values for some names of `pyspark._runtime.wire`, besides those known here. */
  revivers?: Record<string, (...args: never[]) => unknown>;
}

/** What Python needs to raise an error: its description, and the plain fields that a library gave it. */
function errorForPython(error: unknown): object {
  const details = describeError(error);
  const fields = Object.entries(error instanceof Error ? error : {}).filter(([, value]) => typeof value !== 'object');
  return { details, message: error instanceof Error ? error.message : details.message, fields: new Map(fields) };
}

/** One end of the conversation with a Python interpreter, in which either side can call the other. */
export class Gateway {
  private readonly handles = new Map<number, unknown>();
  private readonly waiting = new Map<number, (outcome: Outcome) => void>();
  private readonly callbacks = new FinalizationRegistry<number>((id) => this.releasedCallbacks.push(id));
  private readonly releasedCallbacks: number[] = [];
  private nextId = 0;
  private failure: Error | undefined;
  private readonly options: GatewayOptions;

  constructor(options: GatewayOptions) {
    this.options = options;
  }

  /** Calls a Python function; `settle` hears how it ended. */
  start(target: Target, args: unknown[], settle: (outcome: Outcome) => void): void {
    if (this.failure) return settle({ error: this.failure });
    const id = this.nextId++;
    this.waiting.set(id, settle);
    this.post('call', id, [target, args]);
  }

  call(target: Target, ...args: unknown[]): Promise<unknown> {
    return new Promise((resolve, reject) =>
      this.start(target, args, (outcome) => ('error' in outcome ? reject(outcome.error) : resolve(outcome.value))),
    );
  }

  receive(bytes: Uint8Array): void {
    const message = this.decode(bytes) as FromPython;
    for (const id of message[0]) this.handles.delete(id);
    if (message[1] === 'call')
      return this.answer(message[2], () => this.options.answer(message[3], message[4], message[5]));
    const settle = this.waiting.get(message[2]);
    this.waiting.delete(message[2]);
    settle?.(message[1] === 'return' ? { value: message[3] } : { error: new DescribedError(message[3]) });
  }

  /** Fails every call, now and later, because the interpreter is gone. */
  fail(error: Error): void {
    this.failure ??= error;
    for (const settle of this.waiting.values()) settle({ error });
    this.waiting.clear();
  }

  private answer(id: number | null, compute: () => unknown): void {
    const succeed = (value: unknown): void => void (id !== null && this.post('return', id, value));
    const fail = (error: unknown): void => void (id !== null && this.post('throw', id, errorForPython(error)));
    try {
      const result = compute();
      if (result instanceof Promise) result.then(succeed).catch(fail);
      else succeed(result);
    } catch (error) {
      fail(error);
    }
  }

  private post(kind: string, id: number, content: unknown): void {
    this.options.send(this.encode([this.releasedCallbacks.splice(0), kind, id, content]));
  }

  encode(value: unknown): Uint8Array {
    return writePickle(value, (object) => {
      this.handles.set(this.nextId, object instanceof Kept ? object.value : object);
      return construct(`${WIRE}.Handle`, this.nextId++);
    });
  }

  private decode(bytes: Uint8Array): unknown {
    const revivers: NonNullable<GatewayOptions['revivers']> = {
      plain: (value: unknown) => value,
      float64: (content: Uint8Array) => new Float64Array(content.slice().buffer),
      Handle: (id: number) => this.handles.get(id),
      Callback: (id: number) => this.callback(id),
      ...this.options.revivers,
    };
    return readPickle(bytes, (name, args) =>
      name.startsWith(WIRE)
        ? revivers[name.slice(WIRE.length + 1)](...(args as never[]))
        : new PythonObject(name, args),
    );
  }

  private callback(id: number): PythonCallback {
    const callback: PythonCallback = (...args) => this.call(id, ...args);
    this.callbacks.register(callback, id);
    return callback;
  }
}

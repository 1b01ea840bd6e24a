import { ProgramScope } from '../compile/index.ts';
import type { Driver } from '../engine/driver/driver.ts';
import type { Source } from '../engine/events/schema.ts';
import { SparkError } from '../engine/spark-error.ts';
import { errors } from '../messages/en/errors/compile.ts';
import { readyMadeContext } from '../rdd/context.ts';
import { createConsole, showValue } from './console.ts';
import { createDisplay } from './display.ts';
import type { OpenInterpreter } from './languages.ts';
import { loadGraph, loadMl } from './libraries.ts';
import { trackedTimers } from './timers.ts';

/** What a program may import, and the library that its tasks then need. */
const MODULES: Record<string, { library: string; load(): Promise<object> }> = {
  shuffleboard: { library: 'typescript', load: () => import('../rdd/index.ts') },
  'shuffleboard/sql': { library: 'sql', load: () => import('../sql/index.ts') },
  'shuffleboard/ml': { library: 'ml', load: loadMl },
  'shuffleboard/streaming': { library: 'streaming', load: () => import('../streaming/index.ts') },
  'shuffleboard/graph': { library: 'graph', load: loadGraph },
};

async function importModule(driver: Driver, specifier: string): Promise<Record<string, unknown>> {
  if (!Object.hasOwn(MODULES, specifier)) {
    throw new SparkError(errors.cannotImport(specifier, Object.keys(MODULES).join(', ')));
  }
  driver.pool.requireLibrary(MODULES[specifier].library);
  return { ...(await MODULES[specifier].load()) };
}

/** SQL is loaded only for a source that uses `spark` for more than its context. */
const USES_SESSION = /(?<!['"\w])spark\b(?!\.sparkContext)/;

function boundMember(owner: object, key: string | symbol): unknown {
  const member: unknown = Reflect.get(owner, key);
  return typeof member === 'function' ? member.bind(owner) : member;
}

export const openTypeScript: OpenInterpreter = (driver, { args }) => {
  const sc = readyMadeContext();
  const console = createConsole((stream, text) =>
    driver.log.emit({ type: 'output', stream, text, executor: null, task: null }),
  );
  let session: object | undefined;
  const spark = new Proxy({ sparkContext: sc }, { get: (bare, key) => boundMember(session ?? bare, key) });
  // Code that awaits a timer never goes on once Stop has cleared that.
  let abandon = (_error: unknown): void => {};
  const timers = trackedTimers(driver, (error) => abandon(error));
  const globals = { sc, spark, args, console, display: createDisplay(driver), ...timers };
  const scope = new ProgramScope(globals, (specifier) => importModule(driver, specifier));
  async function evaluate({ id, kind, text: code }: Source): Promise<string | undefined> {
    if (USES_SESSION.test(code)) session ??= new (await import('../sql/index.ts')).SparkSession(sc);
    const completion = await scope.run(code, id);
    if (kind === 'answer') return (await import('./answer.ts')).encodeAnswer(completion?.value);
    // At a prompt, an action's result is wanted rather than its promise.
    const value = kind === 'program' ? undefined : await completion?.value;
    return value === undefined ? undefined : showValue(value);
  }
  return {
    run: (source) => Promise.race([evaluate(source), new Promise<never>((_, reject) => (abandon = reject))]),
  };
};

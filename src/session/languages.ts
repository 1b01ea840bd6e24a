import type { Driver } from '../engine/driver/driver.ts';
import type { ExecutorPool } from '../engine/driver/executor-pool.ts';
import type { Source } from '../engine/events/schema.ts';
import type { Host } from '../engine/host.ts';
import type { Language, RunRequest } from './run-request.ts';

/** The top level of one program, which shell entries continue. */
export interface Interpreter {
  /** Runs a source, and for any but the program gives the text of its last expression: for an answer, as JSON. */
  run(source: Source): Promise<string | undefined>;
  close?(): void;
}

export type OpenInterpreter = (driver: Driver, request: RunRequest) => Interpreter;

interface LanguageSupport {
  /** What its executors need; see libraries.ts. */
  library: string;
  /** Does all that can be done before the program is known. */
  load(host: Host, pool: ExecutorPool): Promise<OpenInterpreter>;
}

export const LANGUAGES: Record<Language, LanguageSupport> = {
  typescript: { library: 'typescript', load: async () => (await import('./typescript.ts')).openTypeScript },
  scala: { library: 'scala', load: async () => (await import('../scala/scala-interpreter.ts')).openScala },
  python: {
    library: 'python',
    async load(host) {
      const program = new (await import('../python/driver/program.ts')).PythonProgram(host);
      return (driver, { path, args }) => program.open(driver, path, args);
    },
  },
};

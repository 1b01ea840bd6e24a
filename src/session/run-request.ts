import type { ScriptedFault } from '../engine/driver/faults.ts';

export type { ScriptedFault };

export type Language = 'typescript' | 'python' | 'scala';

export interface RunRequest {
  language: Language;
  code: string;
  /** The program's name, as in `sys.argv[0]`. */
  path: string;
  args: string[];
  /** Which object of a Scala program to run, if not the first that can be. */
  mainClass?: string;
  /** What `local[*]` means, and the master where none is set. */
  executors: number;
  /** No more executors than this are started, whatever the master. Its parallelism stays. */
  mostExecutors?: number;
  /** Settings from flags or the page. The program's own SparkConf overrides them. */
  conf: Record<string, string>;
  faults: ScriptedFault[];
  /** Slow live mode: the least time between two task launches. */
  paceMs: number;
}

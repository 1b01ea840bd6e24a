import { errors } from '../../messages/en/errors/engine.ts';
import { isClusterMaster, readSettings, type Conf } from '../conf.ts';
import { EventLog } from '../events/event-log.ts';
import { message } from '../events/message.ts';
import { writeSparkEventLog } from '../events/spark-event-log.ts';
import type { StreamCommand } from '../events/stream-schema.ts';
import { FileJournal } from '../files/file-journal.ts';
import type { Host } from '../host.ts';
import { LIMITS } from '../limits.ts';
import { SparkError } from '../spark-error.ts';
import { Application } from './application.ts';
import type { ExecutorPool } from './executor-pool.ts';
import type { ScriptedFault } from './faults.ts';
import { Interruption } from './interruption.ts';

export interface DriverOptions {
  /** The program's file. */
  path: string;
  code: string;
  /** Settings from flags and defaults, which a program's own override. */
  conf: Conf;
  /** What `local[*]` means. */
  cores: number;
  mostExecutors?: number;
  faults: readonly ScriptedFault[];
  paceMs: number;
}

/** One run of a program. It has one event log, and one application at a time. */
export class Driver {
  readonly host: Host;
  readonly pool: ExecutorPool;
  readonly options: DriverOptions;
  readonly log: EventLog;
  readonly journal: FileJournal;
  readonly interruption = new Interruption();
  /** The stream that is running, which the page can steer. */
  stream: { obey(command: StreamCommand): void } | undefined;
  private application: Application | undefined;
  private lastStart = 0;
  private readonly work = new Set<Promise<unknown>>();

  constructor(host: Host, pool: ExecutorPool, options: DriverOptions) {
    this.host = host;
    this.pool = pool;
    this.options = options;
    this.log = new EventLog(host.kind === 'page');
    this.journal = new FileJournal(host.files);
  }

  get active(): Application | undefined {
    return this.application?.isStopped ? undefined : this.application;
  }

  startApplication(own: Conf): Application {
    if (this.active) throw new SparkError(errors.secondContext());
    const conf: Conf = { 'spark.master': 'local[*]', 'spark.app.name': 'Shuffleboard', ...this.options.conf, ...own };
    const { 'spark.master': master, 'spark.app.name': name } = conf;
    const settings = readSettings(conf, this.options.cores, this.options.mostExecutors);
    this.lastStart = Math.max(Date.now(), this.lastStart + 1);
    const id = `local-${this.lastStart}`;
    if (conf['spark.eventLog.enabled']?.toLowerCase() === 'true') {
      writeSparkEventLog(
        this.log,
        this.host.files,
        conf['spark.eventLog.dir'] ?? '/tmp/spark-events',
        id,
        this.options.path,
      );
    }
    const { defaultParallelism, executors } = settings;
    this.log.emit({ type: 'applicationStarted', name, master, defaultParallelism, conf: Object.entries(conf) });
    if (isClusterMaster(master)) {
      this.log.notice(message('run.noCluster', { master, executors }));
    } else if (Number(/\d+/.exec(master)) > LIMITS.executors) {
      this.log.notice(message('run.executorLimit', { master, limit: LIMITS.executors }));
    }
    this.application = new Application(id, this, conf, settings);
    this.application.setPace(this.options.paceMs);
    return this.application;
  }

  setPace(paceMs: number): void {
    this.options.paceMs = paceMs;
    this.active?.setPace(paceMs);
  }

  /** Makes `idle` wait for something, such as a job that the program forgot to await. */
  track<Value>(work: Promise<Value>): Promise<Value> {
    const forget = (): void => void this.work.delete(work);
    this.work.add(work);
    work.then(forget, forget);
    return work;
  }

  /** Resolves when no tracked work is left and none follows from it. */
  async idle(): Promise<void> {
    do {
      await Promise.allSettled(this.work);
      await new Promise((resolve) => setTimeout(resolve));
    } while (this.work.size > 0);
  }

  close(): void {
    this.active?.stop();
    this.pool.close();
  }
}

// `new SparkContext(conf)` is given no driver, so it has to find the run's.
let current: Driver | undefined;

export function setCurrentDriver(driver: Driver | undefined): void {
  current = driver;
}

export function currentDriver(): Driver {
  if (!current) throw new SparkError(errors.contextInTask());
  return current;
}

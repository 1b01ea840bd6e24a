import type { Application } from '../../engine/driver/application.ts';
import type { Namespace } from '../analyzer/environment.ts';
import type { UserFunction } from '../expressions/expression.ts';
import { readFiles } from '../files/read.ts';
import type { Plan } from '../plan/plan.ts';
import { CacheManager } from '../planner/cache.ts';
import type { Engine } from '../planner/execution.ts';
import { RuntimeConfig } from '../settings.ts';
import { Catalog } from './catalog.ts';

/** The settings, views, functions and cache of one application. */
export class SessionState implements Engine {
  private static readonly all = new WeakMap<Application, SessionState>();
  readonly conf: RuntimeConfig;
  readonly cache: CacheManager;
  readonly catalog = new Catalog(this);
  /** By name in lower case. */
  readonly udfs = new Map<string, UserFunction>();

  private constructor(readonly application: Application) {
    this.conf = new RuntimeConfig(Object.entries(application.conf));
    this.cache = new CacheManager(application);
    application.driver.pool.requireLibrary('sql');
  }

  static of(application: Application): SessionState {
    if (!SessionState.all.has(application)) SessionState.all.set(application, new SessionState(application));
    return SessionState.all.get(application) as SessionState;
  }

  readonly withCachedData = (plan: Plan): Plan => this.cache.substitute(plan);

  get namespace(): Namespace {
    return {
      semantics: { ...this.conf.semantics, database: this.catalog.currentDatabase },
      isCaseSensitive: this.conf.flag('caseSensitive'),
      refusesAmbiguousSelfJoins: this.conf.flag('analyzer.failAmbiguousSelfJoin'),
      defaultParallelism: this.application.settings.defaultParallelism,
      findTable: (parts) => this.catalog.find(parts) ?? this.filesAt(parts),
      tableNames: () => this.catalog.list().map(([, name]) => name),
      findUdf: (name) => this.udfs.get(name),
    };
  }

  /** SQL text can read files where they are, as in ``csv.`data/sales.csv` ``. */
  private filesAt([format, path]: string[]): Plan | undefined {
    if (path === undefined || !/^(csv|json|parquet|text)$/i.test(format)) return undefined;
    return readFiles(this, { format, paths: [path], options: {} });
  }
}

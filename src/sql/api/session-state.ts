import type { Application } from '../../engine/driver/application.ts';
import type { FileSystem } from '../../engine/files/file-system.ts';
import type { Namespace } from '../analyzer/environment.ts';
import { Catalog, Metastore } from '../catalog/catalog.ts';
import { isTable, type Entry, type Table } from '../catalog/entries.ts';
import { FileSource } from '../catalog/file-source.ts';
import { attributesOf, type UserFunction } from '../expressions/expression.ts';
import { paddedOnRead } from '../analyzer/text-lengths.ts';
import { planNode, project, scan, type Plan } from '../plan/plan.ts';
import { CacheManager } from '../planner/cache.ts';
import type { Engine } from '../planner/execution.ts';
import { RuntimeConfig } from '../settings.ts';

/** What the sessions of one application have in common. */
interface Shared {
  cache: CacheManager;
  metastore: Metastore;
  sessions: Map<number, SessionState>;
}

/** The settings, views and functions of one session. */
export class SessionState implements Engine {
  private static readonly all = new WeakMap<Application, Shared>();
  readonly conf: RuntimeConfig;
  readonly cache: CacheManager;
  readonly catalog: Catalog;
  /** By name in lower case. */
  readonly udfs = new Map<string, UserFunction>();
  private readonly tableSources = new WeakMap<Table, FileSource>();

  private constructor(
    readonly application: Application,
    { cache, metastore }: Shared,
  ) {
    this.conf = new RuntimeConfig(Object.entries(application.conf));
    this.cache = cache;
    this.catalog = new Catalog(this, metastore);
    application.driver.pool.requireLibrary('sql');
  }

  /** A language numbers the sessions that `newSession` makes. */
  static of(application: Application, id = 0): SessionState {
    const shared = SessionState.all.get(application) ?? {
      cache: new CacheManager(application),
      metastore: new Metastore(),
      sessions: new Map<number, SessionState>(),
    };
    const state = shared.sessions.get(id) ?? new SessionState(application, shared);
    SessionState.all.set(application, shared);
    shared.sessions.set(id, state);
    return state;
  }

  get files(): FileSystem {
    return this.application.driver.host.files;
  }

  planOf(entry: Entry): Plan {
    if (!isTable(entry)) return entry.definition.planIn(this);
    const source = this.tableSources.get(entry) ?? FileSource.ofTable(this, entry);
    this.tableSources.set(entry, source);
    const columns = attributesOf(entry.schema.fields);
    const padded = entry.kind === 'EXTERNAL' ? columns.map(paddedOnRead) : columns;
    return padded.some(({ kind }) => kind === 'alias') ? project(scan(source, columns), padded) : scan(source, columns);
  }

  readonly withCachedData = (plan: Plan): Plan => this.cache.substitute(plan);

  get namespace(): Namespace {
    return {
      semantics: { ...this.conf.semantics, database: this.catalog.currentDatabase },
      isCaseSensitive: this.conf.flag('caseSensitive'),
      refusesAmbiguousSelfJoins: this.conf.flag('analyzer.failAmbiguousSelfJoin'),
      defaultParallelism: this.application.settings.defaultParallelism,
      findTable: (parts) => {
        const entry = this.catalog.find(parts);
        if (!entry) return this.filesAt(parts);
        return isTable(entry)
          ? this.planOf(entry)
          : planNode('alias', [this.planOf(entry)], { name: entry.name, isView: true });
      },
      tableNames: () => this.catalog.names(),
      findUdf: (name) => this.udfs.get(name),
    };
  }

  /** SQL text can read files where they are, as in ``csv.`data/sales.csv` ``. */
  filesAt([format, path]: string[]): Plan | undefined {
    if (path === undefined || !/^(csv|json|parquet|text)$/i.test(format)) return undefined;
    return FileSource.open(this, { format, paths: [path], options: {} });
  }
}

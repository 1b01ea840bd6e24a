// Files that stay listed as they were first found, until something refreshes them.
import { expandGlob } from '../../engine/files/input-files.ts';
import { childOf } from '../../engine/files/paths.ts';
import { columnsText } from '../expressions/expression-text.ts';
import { fieldsOf, type Attribute } from '../expressions/expression.ts';
import { unescapeFolder } from '../files/folder-values.ts';
import { formatNamed } from '../files/formats.ts';
import { readFiles, type ReadRequest } from '../files/read.ts';
import { scan, type Plan, type PlanOf } from '../plan/plan.ts';
import type { PushedScan, ScanRequest, Source } from '../plan/source.ts';
import { sourcesOf } from '../plan/traverse.ts';
import type { Engine } from '../planner/execution.ts';
import type { Stagehand } from '../planner/physical.ts';
import { structOf, type StructType } from '../types/data-type.ts';
import { ddlOf } from '../types/type-text.ts';
import { partsOf, type Table } from './entries.ts';

export const isWithin = (path: string, folder: string): boolean => `${path}/`.startsWith(childOf(folder, ''));

export class FileSource implements Source {
  readonly name: string;
  readonly detail: string;
  /** As in Spark, two reads of one path with the same options share a cache. */
  readonly key: string;
  /** The request's paths, made absolute. */
  readonly roots: string[];
  private listed: { plan: PlanOf<'scan'>; revision?: number } | undefined;

  constructor(
    private readonly engine: Engine,
    readonly request: ReadRequest & { schema: StructType },
    readonly table?: Table,
  ) {
    const { format, paths, options, schema } = request;
    this.name = `Scan ${formatNamed(format)}`;
    this.detail = table ? partsOf(table).join('.') : paths.join(', ');
    this.roots = paths.filter(Boolean).map((path) => engine.application.driver.host.files.resolve(path));
    const settings = Object.entries(options).filter(([name]) => name !== 'path');
    this.key = JSON.stringify([table && this.detail, format, this.roots, settings.sort(), ddlOf(schema)]);
  }

  /** Lists the files now, and infers the schema if there is none. */
  static open(engine: Engine, request: ReadRequest): Plan {
    const plan = readFiles(engine, request) as PlanOf<'scan'>;
    const own = new FileSource(engine, { ...request, schema: structOf(fieldsOf(plan.produces)) });
    own.listed = { plan };
    return scan(own, plan.produces);
  }

  static ofTable(engine: Engine, table: Table): FileSource {
    const { format, path, options, schema, partitionBy, buckets } = table;
    const partitionOf = (file: string): string => file.slice(path.length + 1, file.lastIndexOf('/'));
    const keeps = (file: string): boolean => partitionBy.length === 0 || table.partitions.has(partitionOf(file));
    const request = { format, paths: [path], options, schema, partitionBy, buckets, keeps };
    return new FileSource(engine, { ...request, table: ['spark_catalog', ...partsOf(table)].join('.') }, table);
  }

  get bytes(): number {
    return this.listing.source.bytes;
  }

  get files(): string[] {
    return this.listing.source.files ?? [];
  }

  relation(columns: Attribute[]): string {
    return `Relation ${this.request.table ?? ''}${columnsText(columns)} ${formatNamed(this.request.format)}`;
  }

  pushDown(request: ScanRequest): PushedScan {
    return this.listing.source.pushDown?.(this.asListed(request)) as PushedScan;
  }

  define(stagehand: Stagehand, request: ScanRequest): ReturnType<Source['define']> {
    return this.listing.source.define(stagehand, this.asListed(request));
  }

  refresh(): void {
    this.listed = undefined;
  }

  /** A later listing may find some of the columns in folders' names, and so put them last. */
  private asListed(request: ScanRequest): ScanRequest {
    const { produces } = this.listing;
    const names = this.request.schema.fields.map(({ name }) => name);
    const placeOf = (at: number): number =>
      produces[at]?.name === names[at] ? at : produces.findIndex(({ name }) => name === names[at]);
    return { ...request, ordinals: request.ordinals.map(placeOf) };
  }

  private get listing(): PlanOf<'scan'> {
    const { engine, request, table } = this;
    if (this.listed && this.listed.revision === table?.revision) return this.listed.plan;
    const isEmptyTable = table && expandGlob(engine.application.driver.host.files, table.path).length === 0;
    const plan = readFiles(engine, isEmptyTable ? { ...request, paths: [] } : request) as PlanOf<'scan'>;
    this.listed = { plan, revision: table?.revision };
    return plan;
  }
}

export const fileSourcesOf = (plan: Plan): FileSource[] =>
  sourcesOf(plan).filter((source) => source instanceof FileSource);

/** The columns that the folders between a root and one of its files name. */
export function folderColumns({ roots: [root], files: [file = ''] }: FileSource): string[] {
  const folders = file.slice(root.length).split('/').slice(1, -1);
  return folders.filter((name) => name.includes('=')).map((name) => unescapeFolder(name.split('=')[0]));
}

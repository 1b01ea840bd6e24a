// The driver's side of `pyspark.sql`. Python writes syntax and queries as plain data, and holds each frame as a handle.
import { narrow, type RddNode } from '../../engine/lineage/rdd-node.ts';
import type { StorageFlags } from '../../engine/storage/storage-level.ts';
import { Backlog } from '../../rdd/plan/backlog.ts';
import { dropMissing, fillMissing, randomSplit, replaceValues, sample, sampleBy } from '../../sql/api/cleaning.ts';
import { toSchema, unionByName } from '../../sql/api/reshape-by-name.ts';
import { runSql } from '../../sql/api/commands.ts';
import { frameBundle, type DisplayLimits } from '../../sql/api/frame-display.ts';
import { Frame, joinType } from '../../sql/api/frame.ts';
import * as groups from '../../sql/api/groups.ts';
import { inputFiles, isLocal, sameSemantics, semanticHash } from '../../sql/api/inspection.ts';
import { existingRdd } from '../../sql/api/rdd-bridge.ts';
import { SessionState } from '../../sql/api/session-state.ts';
import {
  crosstab,
  describe,
  frequentItems,
  ofPair,
  pivotValues,
  quantiles,
  summary,
} from '../../sql/api/statistics.ts';
import { inSetOrder } from '../../sql/api/set-order.ts';
import * as shorthands from '../../sql/api/shorthands.ts';
import { transpose } from '../../sql/api/transpose.ts';
import { openSource } from '../../sql/catalog/open-source.ts';
import { CatalogMethods } from '../../sql/catalog/methods.ts';
import { saveByInsert, saveToPath, saveToTable } from '../../sql/catalog/saving.ts';
import { nameFrame } from '../../sql/catalog/views.ts';
import { textOf } from '../../sql/expressions/expression-text.ts';
import { attributesOf, type UserFunction } from '../../sql/expressions/expression.ts';
import { columnNamed, type Syntax } from '../../sql/expressions/syntax.ts';
import { readLines, type ReadRequest } from '../../sql/files/read.ts';
import SPARK_NAMES from '../../sql/functions/pyspark-names.txt?raw';
import { FUNCTIONS_BY_NAME } from '../../sql/functions/registry.ts';
import { parametersOf } from '../../sql/functions/signature.ts';
import { Batch } from '../../sql/operators/batch.ts';
import type { Parameters } from '../../sql/parser/expressions.ts';
import { parseExpression, parseTableName } from '../../sql/parser/statements.ts';
import { parseType } from '../../sql/parser/types.ts';
import { scan, type Plan } from '../../sql/plan/plan.ts';
import { analyzed, cubeSets, query, rollupSets, type QueryParts } from '../../sql/plan/query.ts';
import { Observer } from '../../sql/planner/observer.ts';
import { batchSource, rangePlan } from '../../sql/planner/sources.ts';
import { asNullable, type DataType, type StructType } from '../../sql/types/data-type.ts';
import { ddlOf, treeString } from '../../sql/types/type-text.ts';
import type { Value } from '../../sql/values/value.ts';
import type { Caller, Service } from '../driver/service.ts';
import { handle, type Shipped } from '../executor/index.ts';
import { packColumn, unpackColumn, type PackedColumn } from './packed-columns.ts';
import { pandasFunction, type PandasForm } from './pandas-functions.ts';
import { streamService } from './stream-service.ts';
import { fromPython, fromPythonRecords, pythonFunction, toPython, toPythonRecords } from './tasks.ts';

function stateOf({ application, driver }: Caller, session: number): SessionState {
  driver.pool.requireLibrary('sqlForPython');
  return SessionState.of(application, session);
}

const frameOf = (caller: Caller, session: number, plan: Plan): Frame =>
  new Frame(stateOf(caller, session), analyzed(plan), caller.site);

const withSite =
  <Args extends unknown[]>(run: (frame: Frame, site: Caller['site'], ...args: Args) => unknown) =>
  ({ site }: Caller, frame: Frame, ...args: Args) =>
    run(frame, site, ...args);

const withoutSite =
  <Args extends unknown[], Result>(run: (frame: Frame, ...args: Args) => Result) =>
  (_: Caller, frame: Frame, ...args: Args) =>
    run(frame, ...args);

const forPython = ({ fields }: StructType, rows: Batch): unknown => [
  fields.map(({ dataType }, at) => toPython(rows.column(at), dataType)),
  rows.length,
];

export const sqlService = {
  ...streamService,
  functions: () =>
    [...FUNCTIONS_BY_NAME]
      .filter(([, { sqlOnly }]) => !sqlOnly)
      .map(([name, { help, signature }]) => [name, help, parametersOf(signature)]),
  sparkFunctions: () => SPARK_NAMES.trim().split(/\s+/),
  parseType: (_, text: string) => parseType(text),
  parseExpression: (_, text: string) => handle(parseExpression(text)),
  columnNamed: (_, name: string) => handle(columnNamed(name)),
  text: (_, syntax: Syntax) => textOf(syntax),
  nameInSql: (_, syntax: Syntax) => shorthands.nameInSql(syntax),
  asNullable: (_, type: DataType) => asNullable(type),
  treeString: (_, schema: StructType, levels: number) => treeString(schema, levels),
  ddl: (_, schema: StructType) => ddlOf(schema),
  inSetOrder: (_, names: string[]) => inSetOrder(names),
  joinType: (_, name: string) => joinType(name),
  rollupSets: (_, keys: number) => rollupSets(keys),
  cubeSets: (_, keys: number) => cubeSets(keys),
  groupingSets: (_, sets: Syntax[][], keys: Syntax[]) => groups.groupingSets(sets, keys),
  observer: (_, name: string | null) => handle(new Observer(name ?? undefined)),
  observed: (_, { schema, row }: Observer) => [schema, forPython(schema, Batch.ofRows([row], row.length))],
  udf: (_, name: string, fn: Shipped, returns: DataType) => handle(pythonFunction(name, fn, returns)),
  pandasUdf({ driver }, name: string, fn: Shipped, returns: DataType, form: PandasForm) {
    driver.pool.requireLibrary('pandas');
    return handle(pandasFunction(name, fn, returns, form));
  },

  conf: (
    caller,
    session: number,
    method: 'get' | 'set' | 'getOption' | 'getAll' | 'unset' | 'isModifiable',
    key: string,
    value?: string,
  ) => stateOf(caller, session).conf[method](key, value as string),
  register: (caller, session: number, name: string, udf: UserFunction) =>
    void stateOf(caller, session).udfs.set(name.toLowerCase(), udf),
  createView: (_, frame: Frame, name: string, isGlobal: boolean, replaces: boolean) =>
    nameFrame(frame.state, frame.plan, name, isGlobal, replaces),
  catalog(caller, session: number, method: keyof CatalogMethods, args: unknown[]): unknown {
    const methods = new CatalogMethods(() => stateOf(caller, session));
    return Reflect.apply(methods[method], methods, args);
  },

  sql(caller, session: number, text: string, parameters: Parameters) {
    const frame = runSql(stateOf(caller, session), text, parameters, caller.site);
    return Backlog.of(caller.application).start(async () => frame);
  },
  table: (caller, session: number, name: string) =>
    new Frame(stateOf(caller, session), query('table', { parts: parseTableName(name) }), caller.site),
  range: (caller, session: number, start: number, end: number, step: number, slices: number) =>
    frameOf(caller, session, rangePlan(start, end, step, slices)),
  read: (caller, session: number, request: ReadRequest) =>
    frameOf(caller, session, openSource(stateOf(caller, session), request)),
  readLines: async (caller, frame: Frame, request: ReadRequest) =>
    new Frame(frame.state, analyzed(await readLines(frame, caller.site, request)), caller.site),

  /** As in PySpark, a list is an RDD, whose size the planner does not know. */
  fromRows(caller, session: number, schema: StructType, columns: Value[][], length: number, starts: number[]) {
    const batch = new Batch(
      length,
      schema.fields.map(({ dataType }, at) => fromPython(columns[at], dataType)),
    );
    const source = {
      ...batchSource(schema.fields, batch, starts),
      name: 'Scan ExistingRDD',
      bytes: Infinity,
      isLocal: false,
    };
    return frameOf(caller, session, scan(source, attributesOf(schema.fields)));
  },
  fromPacked(caller, session: number, schema: StructType, columns: PackedColumn[], length: number) {
    const slots = schema.fields.map(({ dataType }, at) => unpackColumn(columns[at], dataType));
    const source = batchSource(schema.fields, new Batch(length, slots));
    return frameOf(caller, session, scan(source, attributesOf(schema.fields)));
  },
  fromRdd: (caller, session: number, schema: StructType, node: RddNode, convert: Shipped) =>
    frameOf(
      caller,
      session,
      scan(
        existingRdd(
          () => node,
          (ordinals) => fromPythonRecords(schema, convert, ordinals),
        ),
        attributesOf(schema.fields),
      ),
    ),
  async toRdd({ application, site }, frame: Frame, convert: Shipped) {
    const dependencies = [narrow(await frame.rdd(site, 'rdd'))];
    return application.defineRdd(
      { operation: 'rdd', call: application.newCall(), role: 'result', site },
      { dependencies, computation: toPythonRecords(frame.schema, convert) },
    );
  },

  derive: withSite((frame, site, kind: keyof QueryParts, parts: object, others: Frame[]) =>
    frame.derive(site, kind, Object.fromEntries(Object.entries(parts).filter(([, part]) => part !== null)), ...others),
  ),
  name: (_, frame: Frame, variable: string) => frame.name(variable),
  schema: (_, frame: Frame) => frame.schema,
  column: (_, frame: Frame, name: string) => handle(frame.column(name)),
  columnAt: (_, frame: Frame, index: number) => handle({ ...frame.output.at(index), frame: frame.plan.tag?.frame }),
  withColumns: withSite((frame, site, columns: [string, Syntax][]) => frame.withColumns(site, columns)),
  rename: withSite((frame, site, from: string, to: string) => frame.rename(site, from, to)),
  drop: withSite((frame, site, columns: (string | Syntax)[]) => frame.drop(site, columns)),
  cache: withSite((frame, site, level: StorageFlags) => frame.cache(site, level)),
  uncache: withSite((frame, site) => frame.uncache(site)),
  storageLevel: (_, frame: Frame) => frame.storageLevel,
  inputFiles: withoutSite(inputFiles),
  isLocal: withoutSite(isLocal),
  explain: (_, frame: Frame, mode: string) => frame.explain(mode),
  show: withSite((frame, site, count: number, truncate: number | boolean, vertical: boolean) =>
    frame.show(site, count, truncate, vertical),
  ),
  bundle: withSite((frame, site, limits: DisplayLimits | null) => frameBundle(frame, site, limits ?? undefined)),
  collect: withSite(async (frame, site, action: string) => forPython(frame.schema, await frame.rows(site, action))),
  tail: withSite(async (frame, site, count: number) =>
    forPython(frame.schema, await shorthands.lastRows(frame, site, count)),
  ),
  collectPacked: withSite(async (frame, site, action: string) => {
    const rows = await frame.rows(site, action);
    return [frame.output.map(({ type }, at) => packColumn(rows.slots[at], type)), rows.length];
  }),
  save: withSite(saveToPath),
  saveAsTable: withSite(saveToTable),
  insertInto: withSite(saveByInsert),
  checkpoint: withSite((frame, site, isLocal: boolean, isEager: boolean) => frame.checkpoint(site, isLocal, isEager)),
  sameSemantics: withoutSite(sameSemantics),
  semanticHash: withoutSite(semanticHash),
  columnsMatching: (_, frame: Frame, text: string) => handle(shorthands.columnsMatching(frame, text)),
  subquery: (_, frame: Frame, form: shorthands.SubqueryForm, sought?: Syntax) =>
    handle(shorthands.subquery(frame, form, sought)),
  dropMissing: withSite(dropMissing),
  fillMissing: withSite(fillMissing),
  replaceValues: withSite(replaceValues),
  toSchema: withSite(toSchema),
  unionByName: withSite(unionByName),
  randomSplit: withSite(randomSplit),
  sample: withSite(sample),
  describe: withSite(describe),
  summary: withSite(summary),
  transpose: withSite(transpose),
  withMetadata: withSite(shorthands.withMetadata),
  dropDuplicates: withSite(shorthands.dropDuplicates),
  asJson: withSite(shorthands.asJson),
  aggregateGroups: withSite(groups.aggregateGroups),
  aggregateByNames: withSite(groups.aggregateByNames),
  aggregateNumbers: withSite(groups.aggregateNumbers),
  countGroups: withSite(groups.countGroups),
  countRows: withSite(groups.countRows),
  quantiles: withSite(quantiles),
  ofPair: withSite(ofPair),
  sampleBy: withSite(sampleBy),
  frequentItems: withSite(frequentItems),
  crosstab: withSite(crosstab),
  pivotValues: withSite(async (frame, site, column: Syntax) => (await pivotValues(frame, site, column)).map(handle)),
} satisfies Service;

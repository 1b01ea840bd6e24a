// The methods of DataFrame that give rows, figures or text. Each export is one, and its doc comment is the editor's help.
import { callSite } from '../../engine/serialization/index.ts';
import type { RDD } from '../../rdd/rdd.ts';
import type { Batch } from '../operators/batch.ts';
import { treeString } from '../types/type-text.ts';
import type { DataFrame } from './data-frame.ts';
import { countRows } from './groups.ts';
import * as inspection from './inspection.ts';
import { toExternal, type Row } from './row.ts';
import { lastRows } from './shorthands.ts';

const external = ({ schema }: DataFrame, rows: Batch): Row[] =>
  rows.rows().map((row) => toExternal(row, schema) as Row);

const rowsOf = async (data: DataFrame, action: string): Promise<Row[]> =>
  external(data, await data.frame.rows(callSite(), action));

function print({ frame }: DataFrame, text: string): void {
  frame.state.application.log.emit({ type: 'output', stream: 'stdout', text: `${text}\n`, executor: null, task: null });
}

/** All the rows, on the driver. */
export function collect(this: DataFrame): Promise<Row[]> {
  return rowsOf(this, 'collect');
}

export function take(this: DataFrame, rows: number): Promise<Row[]> {
  return rowsOf(this.limit(rows), 'take');
}

export async function first(this: DataFrame): Promise<Row | null> {
  return (await rowsOf(this.limit(1), 'first'))[0] ?? null;
}

export function head(this: DataFrame): Promise<Row | null>;
export function head(this: DataFrame, rows: number): Promise<Row[]>;
export function head(this: DataFrame, rows?: number): Promise<Row | null | Row[]> {
  return rows === undefined ? this.first() : this.take(rows);
}

export async function tail(this: DataFrame, rows: number): Promise<Row[]> {
  return external(this, await lastRows(this.frame, callSite(), rows));
}

/** For `for await`. It runs a job for each partition, as it comes to it. */
export function toLocalIterator(this: DataFrame): AsyncGenerator<Row> {
  return this.rdd.toLocalIterator();
}

export async function isEmpty(this: DataFrame): Promise<boolean> {
  return (await this.first()) === null;
}

export function foreach(this: DataFrame, action: (row: Row) => void): Promise<void> {
  return this.rdd.foreach(action);
}

export function foreachPartition(this: DataFrame, action: Parameters<RDD<Row>['foreachPartition']>[0]): Promise<void> {
  return this.rdd.foreachPartition(action);
}

export function count(this: DataFrame): Promise<number> {
  return countRows(this.frame, callSite());
}

/** Prints the first rows as a table. `truncate` is a width, or false for whole values. */
export async function show(
  this: DataFrame,
  rows: number | boolean = 20,
  truncate: number | boolean = true,
  vertical = false,
): Promise<void> {
  if (typeof rows === 'boolean') return this.show(undefined, rows);
  print(this, await this.frame.show(callSite(), rows, truncate, vertical));
}

/** `levels` limits how deep it goes into structs. */
export function printSchema(this: DataFrame, levels?: number): void {
  print(this, treeString(this.schema, levels));
}

/** Prints its plan. `true` means `extended`, which shows the logical plans before the physical one. */
export function explain(
  this: DataFrame,
  mode: boolean | 'simple' | 'extended' | 'codegen' | 'cost' | 'formatted' = false,
): void {
  print(this, this.frame.explain(typeof mode === 'string' ? mode : mode ? 'extended' : 'simple'));
}

/** The files that it reads. */
export function inputFiles(this: DataFrame): string[] {
  return inspection.inputFiles(this.frame);
}

/** Whether all its rows are on the driver. */
export function isLocal(this: DataFrame): boolean {
  return inspection.isLocal(this.frame);
}

/** Whether the two have the same plan, and so the same rows. */
export function sameSemantics(this: DataFrame, other: DataFrame): boolean {
  return inspection.sameSemantics(this.frame, other.frame);
}

export function semanticHash(this: DataFrame): number {
  return inspection.semanticHash(this.frame);
}

// Which columns hold event time. A watermark's column does, and so do its other names and the windows over it.
import { isCall } from '../expressions/build.ts';
import { isNamed, unaliased, type Attribute, type Expr } from '../expressions/expression.ts';
import { idsOf, referencesOf } from '../expressions/traverse.ts';
import { namedOf, outputOf, type Plan } from '../plan/plan.ts';
import { nodesOf } from '../plan/traverse.ts';
import type { DataType } from '../types/data-type.ts';
import { MICROS } from '../values/calendar.ts';
import type { Long } from '../values/long.ts';
import type { Value } from '../values/value.ts';

/** The watermark's delay in milliseconds, by column id. */
export type EventTimes = ReadonlyMap<number, number>;

/** A row is late by the watermark of the batch before, and state is evicted by that of this one. */
export interface BatchTimes {
  timestampMs: number;
  lateMs: number;
  evictionMs: number;
}

const WINDOW_FIELDS = 'start timestamp,end timestamp';

/** The time that a call makes windows around. */
const windowedBy = (expr: Expr): Expr | undefined =>
  isCall(expr, 'time_windows') || isCall(expr, 'session_window') ? expr.args[0] : undefined;

const isWindowTime = (expr: Expr): boolean =>
  isCall(expr, 'timestamp_add') && referencesOf([expr]).every(({ type }) => type.kind === 'struct');

function delayOf(expr: Expr, times: EventTimes): number | undefined {
  const inner = unaliased(expr);
  if (inner.kind === 'attribute') return times.get(inner.id);
  const time = windowedBy(inner);
  if (time) return delayOf(time, times);
  return isWindowTime(inner) ? times.get(referencesOf([inner])[0]?.id) : undefined;
}

export function eventTimesOf(plan: Plan): EventTimes {
  if (plan.kind === 'project' && plan.watermark)
    return new Map([[namedOf(plan)[plan.watermark.at].id, plan.watermark.delayMs]]);
  const times = new Map(plan.children.flatMap((child) => [...eventTimesOf(child)]));
  for (const expr of plan.exprs) {
    const delay = delayOf(expr, times);
    const column = plan.kind === 'generate' ? plan.produces[0] : expr;
    if (delay !== undefined && isNamed(column)) times.set(column.id, delay);
  }
  return new Map(outputOf(plan).flatMap(({ id }) => (times.has(id) ? [[id, times.get(id)!]] : [])));
}

/** The position of the first that is an event time, or -1. A window goes before a plain time. */
export function eventTimeAmong(exprs: readonly Expr[], times: EventTimes): number {
  const isTime = (expr: Expr): boolean => delayOf(expr, times) !== undefined;
  const window = exprs.findIndex((expr) => isTime(expr) && expr.type.kind === 'struct');
  return window >= 0 ? window : exprs.findIndex(isTime);
}

/** The column that holds each record's own event time, if one still does. */
export function recordTimeOf(plan: Plan): Attribute | undefined {
  const windowed = nodesOf(plan).flatMap(({ exprs }) => exprs.map(unaliased).flatMap((expr) => windowedBy(expr) ?? []));
  const [times, ids] = [eventTimesOf(plan), idsOf(referencesOf(windowed.filter(({ kind }) => kind === 'attribute')))];
  const columns = outputOf(plan).filter(({ type }) => type.kind === 'timestamp');
  return columns.find(({ id }) => ids.has(id)) ?? columns.find(({ id }) => times.has(id));
}

export const isWindowType = (type: DataType | null): boolean =>
  type?.kind === 'struct' && type.fields.map((own) => `${own.name} ${own.dataType.kind}`).join() === WINDOW_FIELDS;

export const endOf = (time: Value = null): Long | null => (Array.isArray(time) ? time[1] : time) as Long | null;

/** A time, or the end of a window. What is missing never comes. */
export const millisOf = (time?: Value): number => Number(endOf(time) ?? Infinity) / MICROS.millisecond;

/** Whether a watermark has reached a time, or the end of a window. */
export const isPassed = (time: Value, watermarkMs: number): boolean =>
  (endOf(time) ?? Infinity) <= watermarkMs * MICROS.millisecond;

/** No column is at -1, so that never passes. */
export const hasPassed = (row: Value[], at: number, watermarkMs: number): boolean => isPassed(row[at], watermarkMs);

// Which columns hold event time. A watermark's column does, and so do its other names and the windows over it.
import { isCall } from '../expressions/build.ts';
import { isNamed, unaliased, type Expr } from '../expressions/expression.ts';
import { referencesOf } from '../expressions/traverse.ts';
import { namedOf, outputOf, type Plan } from '../plan/plan.ts';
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

const isWindowTime = (expr: Expr): boolean =>
  isCall(expr, 'timestamp_add') && referencesOf([expr]).every(({ type }) => type.kind === 'struct');

function delayOf(expr: Expr, times: EventTimes): number | undefined {
  const inner = unaliased(expr);
  if (inner.kind === 'attribute') return times.get(inner.id);
  if (isCall(inner, 'time_windows') || isCall(inner, 'session_window')) return delayOf(inner.args[0], times);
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

/** Whether a watermark has reached a time, or the end of a window. No column is at -1, so that never passes. */
export function hasPassed(row: Value[], at: number, watermarkMs: number): boolean {
  const value = row[at] ?? null;
  const time = (Array.isArray(value) ? value[1] : value) as Long | null;
  return time !== null && time <= watermarkMs * MICROS.millisecond;
}

// How Spark prints an aggregate's call and its state.
import { planCallText, textOf } from '../expressions/expression-text.ts';
import { newAttribute, type AggregateCall, type Attribute } from '../expressions/expression.ts';
import { BINARY, BOOLEAN, DOUBLE, LONG, type DataType } from '../types/data-type.ts';

/** Spark adds decimals of up to so many digits as plain numbers. */
const UNSCALED_DIGITS: Record<string, number | undefined> = { sum: 8, avg: 11 };

const isUnscaled = ({ name, args: [value] }: AggregateCall): boolean =>
  value?.type.kind === 'decimal' && value.type.precision <= (UNSCALED_DIGITS[name] ?? 0);

export function aggregateText(call: AggregateCall): string {
  if (!isUnscaled(call)) return textOf(call, 'plan');
  const [value, ...filter] = call.args.map((arg) => textOf(arg, 'plan'));
  return planCallText(call, [`UnscaledValue(${value})`, ...filter]);
}

function buffersOf(call: AggregateCall): Record<string, DataType> {
  const { name, type } = call;
  if (name === 'sum' && type.kind === 'decimal')
    return isUnscaled(call) ? { sum: LONG } : { sum: type, isEmpty: BOOLEAN };
  if (name === 'avg' || name === 'mean') return { sum: DOUBLE, count: LONG };
  if (name === 'first' || name === 'last') return { [name]: type, valueSet: BOOLEAN };
  if (/^(std|var)/.test(name)) return { n: DOUBLE, avg: DOUBLE, m2: DOUBLE };
  return /^(count|sum|min|max)$/.test(name) ? { [name]: type } : { buf: BINARY };
}

export const bufferColumns = (call: AggregateCall): Attribute[] =>
  Object.entries(buffersOf(call)).map(([name, type]) => newAttribute(name, type));

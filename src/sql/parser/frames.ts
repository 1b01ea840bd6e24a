// The ROWS or RANGE clause of a window.
import { textOf } from '../expressions/expression-text.ts';
import type { WindowFrame } from '../expressions/expression.ts';
import { isInterval, type IntervalType } from '../types/data-type.ts';
import { readInterval } from './literals.ts';
import type { Tokens } from './tokens.ts';

interface Bound {
  offset: number;
  text: string;
  interval?: IntervalType;
}

const CURRENT_ROW: Bound = { offset: 0, text: 'CURRENT ROW' };

function readDistance(tokens: Tokens): Bound {
  if (tokens.accept('UNBOUNDED')) return { offset: Infinity, text: 'UNBOUNDED' };
  if (tokens.accept('INTERVAL')) {
    const span = readInterval(tokens);
    return { offset: Number(span.value), text: textOf(span), interval: isInterval(span.type) ? span.type : undefined };
  }
  const text = tokens.take('number');
  return { offset: Number.parseFloat(text), text };
}

function readBound(tokens: Tokens): Bound {
  if (tokens.accept('CURRENT ROW')) return CURRENT_ROW;
  const { offset, text, interval } = readDistance(tokens);
  const side = tokens.expect('PRECEDING', 'FOLLOWING');
  return { offset: side === 'PRECEDING' ? 0 - offset : offset, text: `${text} ${side}`, interval };
}

export function readFrame(tokens: Tokens): WindowFrame {
  const unit = tokens.next().key === 'ROWS' ? 'rows' : 'range';
  const hasBoth = tokens.accept('BETWEEN');
  const lower = readBound(tokens);
  const upper = hasBoth ? (tokens.expect('AND'), readBound(tokens)) : CURRENT_ROW;
  if (lower.interval && upper.interval && lower.interval.kind !== upper.interval.kind)
    tokens.fail('both bounds of a frame must be in months, or both in days and less');
  const interval = lower.interval ?? upper.interval;
  return { unit, lower: lower.offset, upper: upper.offset, interval, texts: [lower.text, upper.text] };
}

// The module 'scala/text'.
import { byPattern } from '../../../sql/functions/formatting.ts';

export function formatNumber(pattern: string, value: number, kind: 'long' | 'double'): string {
  const isPercent = pattern.endsWith('%');
  const text = byPattern(isPercent ? value * 100 : value, { kind }, isPercent ? pattern.slice(0, -1) : pattern);
  // Java writes no zero before the point unless the pattern has one there, or none after it.
  return (/^[^0]*\.0/.test(pattern) ? text.replace(/^(\D*)0\./, '$1.') : text) + (isPercent ? '%' : '');
}

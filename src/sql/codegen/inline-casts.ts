// The casts between numbers that are written out in a loop, where the JIT compiler sees through them.
import { isIntegral, type DataType } from '../types/data-type.ts';

/** Up to this, a power of ten is exact as a double. */
const EXACT_SCALE = 22;

/** JavaScript for the cast of a value that is not NULL. `general` gives a call of the caster, for all other cases. */
export function inlineCast(from: DataType, to: DataType, value: string, general: () => string): string {
  const isSmall = `typeof ${value} === 'number'`;
  if (isIntegral(from) && to.kind === 'double') return `Number(${value})`;
  if (isIntegral(from) && to.kind === 'string') return `('' + ${value})`;
  if (from.kind === 'long' && to.kind === 'integer')
    return `(${isSmall} && (${value} | 0) === ${value} ? ${value} | 0 : ${general()})`;
  const scale = from.kind === 'decimal' ? from.scale : isIntegral(from) ? 0 : Infinity;
  if (to.kind === 'double' && scale <= EXACT_SCALE) return `(${isSmall} ? ${value} / 1e${scale} : ${general()})`;
  if (to.kind !== 'decimal' || to.scale < scale || to.scale - scale > EXACT_SCALE) return general();
  const scaled = `${value} * 1e${to.scale - scale}`;
  return `(${isSmall} && Math.abs(${scaled}) < ${to.precision > 15 ? '2 ** 53' : `1e${to.precision}`} ? ${scaled} : ${general()})`;
}

import { SqlError } from '../errors.ts';
import { fitsBits, type Long } from './long.ts';

/** Times and intervals overflow with an error in every mode. */
export function checkedMicros(micros: Long, condition = 'ARITHMETIC_OVERFLOW'): Long {
  if (fitsBits(micros, 64)) return micros;
  throw new SqlError('ArithmeticException', condition, 'The time or interval is too large for its type.');
}

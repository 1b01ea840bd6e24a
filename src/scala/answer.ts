// Scala's values as the plain ones that an exercise's answer is made of.
import { encodeAnswer } from '../session/answer.ts';
import { BigDecimal, BigInteger } from './library/big-numbers.ts';
import { ScalaMap, ScalaSet } from './library/collections/maps.ts';
import { Marked, WholeDouble } from './library/numbers.ts';
import { Option } from './library/option.ts';

function simplify(value: object): unknown {
  if (value instanceof Marked || value instanceof WholeDouble) return value.value;
  if (value instanceof BigDecimal || value instanceof BigInteger) return Number(String(value));
  if (value instanceof ScalaMap || value instanceof ScalaSet) return new Set(value);
  if (value instanceof Option) {
    const held = value.getOrElse(() => null);
    return typeof held === 'object' && held !== null ? simplify(held) : held;
  }
  // A case class, or a Row, whose class would bring all of SQL with it.
  return Reflect.get(value, 'productValues') ?? ('fieldIndex' in value ? Reflect.get(value, 'values') : value);
}

export const encodeScalaAnswer = (value: unknown): Promise<string> => encodeAnswer(value, simplify);

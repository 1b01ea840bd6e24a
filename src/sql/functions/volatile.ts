// Functions whose result depends on where, or how often, they are called.
import { randomSeed } from '../../engine/random/seeded-random.ts';
import { XorShiftRandom } from '../../engine/random/xor-shift-random.ts';
import { literal } from '../expressions/expression.ts';
import { call, convert } from '../expressions/syntax.ts';
import { DOUBLE, INT, LONG, STRING } from '../types/data-type.ts';
import { add, type Long } from '../values/long.ts';
import type { Value } from '../values/value.ts';
import { constant, family, inCapitals, unify, type Declaration } from './declaration.ts';

/** A function whose last parameter is an optional seed, after `inputs` others. */
function seeded(
  name: string,
  inputs: number,
  draw: (random: XorShiftRandom, input: never) => Value,
): Partial<Declaration> {
  return {
    volatile: true,
    acceptsNull: true,
    nullable: (args) => args.slice(0, inputs).some(({ nullable }) => nullable),
    // The seed is fixed when the column is defined, so that a task that runs again draws the same numbers.
    rewrite: (args) => (args.length === inputs ? call(name, ...args, literal(randomSeed(), LONG)) : undefined),
    prepare({ args }, partition) {
      const random = new XorShiftRandom(add(constant<Long | null>(args[inputs]) ?? 0, partition));
      return (input: never) => (inputs > 0 && input === null ? null : draw(random, input));
    },
  };
}

function drawing(name: string, help: string, draw: (random: XorShiftRandom) => Value): Declaration {
  return { help, signature: 'seed?: value', takes: [LONG], returns: DOUBLE, ...seeded(name, 0, draw) };
}

const ALPHANUMERIC = '0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';

const uuid = (random: XorShiftRandom): string =>
  'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, (mark) =>
    (mark === 'x' ? random.nextInt(16) : 8 + random.nextInt(4)).toString(16),
  );

function shuffled(random: XorShiftRandom, items: Value[]): Value[] {
  const result = [...items];
  for (let at = result.length - 1; at > 0; at--) {
    const other = random.nextInt(at + 1);
    [result[at], result[other]] = [result[other], result[at]];
  }
  return result;
}

export const VOLATILE = family({
  rand: {
    ...drawing('rand', 'A random number from 0 up to 1.', (random) => random.nextDouble()),
    sqlAliases: 'random',
  },
  randn: drawing('randn', 'A random number from the standard normal distribution.', (random) => random.nextGaussian()),
  uuid: { ...drawing('uuid', 'A random UUID.', uuid), returns: STRING, text: () => 'uuid()' },
  randstr: {
    help: 'So many random letters and digits.',
    signature: 'length, seed?',
    takes: [INT, LONG],
    returns: STRING,
    ...seeded('randstr', 1, (random, length: number) =>
      Array.from({ length }, () => ALPHANUMERIC[Math.abs(random.nextWord() % 62)]).join(''),
    ),
  },
  uniform: {
    help: 'A random number from one value up to another. It is whole if they both are.',
    signature: 'min, max, seed?',
    takes: ['numeric', 'numeric', LONG],
    rewrite([min, max, ...seed], semantics) {
      const [from, to] = [convert(min, DOUBLE), convert(max, DOUBLE)];
      const drawn = call('+', from, call('*', call('-', to, from), call('rand', ...seed)));
      return convert(drawn, unify([min.type, max.type], { ...semantics, ansi: false }));
    },
  },
  shuffle: {
    help: 'The array in a random order.',
    signature: 'col, seed?: value',
    takes: ['array', LONG],
    text: ([items]) => `shuffle(${items})`,
    ...seeded('shuffle', 1, shuffled),
  },
  monotonically_increasing_id: {
    help: 'A unique id: the partition shifted left by 33 bits, plus the position in it.',
    signature: '',
    returns: LONG,
    volatile: true,
    prepare(_call, partition) {
      let next = partition * 2 ** 33;
      return () => next++;
    },
  },
  spark_partition_id: {
    help: 'The partition that the row is in.',
    signature: '',
    returns: INT,
    volatile: true,
    text: inCapitals,
    prepare: (_call, partition) => () => partition,
  },
});

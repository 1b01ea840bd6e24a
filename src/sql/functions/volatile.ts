// Functions whose result depends on where, or how often, they are called.
import { randomSeed } from '../../engine/random/seeded-random.ts';
import { XorShiftRandom } from '../../engine/random/xor-shift-random.ts';
import { literal } from '../expressions/expression.ts';
import { call } from '../expressions/syntax.ts';
import { DOUBLE, INT, LONG } from '../types/data-type.ts';
import { add, type Long } from '../values/long.ts';
import { constant, family, inCapitals, type Declaration } from './declaration.ts';

function drawing(name: string, help: string, draw: (random: XorShiftRandom) => number): Declaration {
  return {
    help,
    signature: 'seed?: value',
    takes: [LONG],
    returns: DOUBLE,
    volatile: true,
    // The seed is fixed when the column is defined, so that a task that runs again draws the same numbers.
    rewrite: (args) => (args.length === 0 ? call(name, literal(randomSeed(), LONG)) : undefined),
    prepare({ args }, partition) {
      const random = new XorShiftRandom(add(constant<Long | null>(args[0]) ?? 0, partition));
      return () => draw(random);
    },
  };
}

export const VOLATILE = family({
  rand: { ...drawing('rand', 'A random number from 0 up to 1.', (random) => random.nextDouble()), aliases: 'random' },
  randn: drawing('randn', 'A random number from the standard normal distribution.', (random) => random.nextGaussian()),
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

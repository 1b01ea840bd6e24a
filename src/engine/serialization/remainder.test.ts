import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runProgram } from '../../host/node/run-program.ts';
import { remainder } from './remainder.ts';

test('gives what % gives', () => {
  const number = fc.oneof(
    fc.integer(),
    fc.maxSafeInteger(),
    fc.integer({ min: 0, max: 2 ** 52 }),
    fc.double(),
    fc.nat(3),
  );
  const property = fc.property(number, number, (a, b) => Object.is(remainder(a, b), a % b));
  expect(fc.check(property, { seed: 1, numRuns: 20_000 }).counterexample).toBeNull();
});

test('stands in for % wherever it is written', async () => {
  const { output } = await runProgram(`const m = 5;
    const f = (n) => { return(n) /* 100% */ % m % (7 % 4) + ('9' % // %
      m) + Number(BigInt(n) % 4n) + [n].map((k) => -k % m)[0] ** 2; };
    console.log(await sc.parallelize([14]).map(f).first(), f(14));`);
  expect(output).toBe('23 23\n');
});

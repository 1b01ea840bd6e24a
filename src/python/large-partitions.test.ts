// Large partitions take quicker paths than small ones, which must change nothing.
import { expect, test } from 'vitest';
import { runProgram } from '../host/node/run-program.ts';

const run = (code: string) => runProgram(code, { language: 'python', path: 'main.py' });

test('pickled pairs are dealt out as portable_hash places them, whole and in order', async () => {
  const { output, error } = await run(`import random, struct
from collections import namedtuple
from pyspark.rdd import portable_hash
Point = namedtuple("Point", "x y")
rng = random.Random(7)
def text(widest):
    return "".join(chr(rng.choice([97, rng.randrange(widest)])) for _ in range(rng.randrange(20)))
def number():
    value = struct.unpack("d", rng.randbytes(8))[0]
    return value if value == value else 0.5
scalars = [
    lambda: rng.randrange(-3, 70000),
    lambda: rng.choice([1, -1]) * rng.getrandbits(rng.randrange(1, 200)),
    lambda: rng.choice([None, True, False, -1, -1.0, -0.0, 5e-324, 2**61 - 1, -(2**61), "", ()]),
    lambda: rng.randrange(-99, 99) / 8,
    number,
    *(lambda widest=widest: text(widest) for widest in (128, 256, 0xD000)),
    lambda: text(128) + "😀",
]
def nested():
    return tuple(rng.choice([*scalars, nested][-rng.randrange(1, 11):] if rng.random() < 0.3 else scalars)() for _ in range(rng.randrange(6)))
for_python = [lambda: text(0xE000), lambda: rng.randbytes(3), lambda: Point(1, text(128)), lambda: float("inf")]
def value():
    return rng.choice([1, [2], [(3, 4), {"a": [5], "b": b"6"}], {7: ()}, (8, 9), tuple(range(5))])
wrong = []
for kind, make in enumerate([*scalars, nested, *for_python]):
    pairs = [(make(), value()) for _ in range(400)]
    count = rng.choice([2, 3, 7, 16])
    expected = [[pair for pair in pairs if portable_hash(pair[0]) % count == at] for at in range(count)]
    if sc.parallelize(pairs, 1).partitionBy(count).glom().collect() != expected:
        wrong.append(kind)
print(wrong, sc.parallelize([[1, 2]] * 400, 1).partitionBy(2).first())
sc.parallelize([((1, [2]), 3)] * 400, 1).partitionBy(2).count()`);
  expect(output).toBe('[] (1, 2)\n');
  expect(error?.message).toContain('unhashable');
});

test('a formula in a loop means what its function does', async () => {
  const { output, error } = await run(`n, zip, Exception = 3, 4, 5
def half(x): return x / 2
def later(k): return lambda x: x + k
def steps(rdd):
    return (rdd.map(lambda n: n + zip).filter(lambda x: x % n).map(later(2)).flatMap(lambda x: (x, -x))
        .map(lambda x: (lambda: x)).map(lambda get: get()).keyBy(lambda x: f"{x % 7}é").mapValues(half)
        .flatMapValues(lambda x, twice=2: [x] * twice).map(lambda x: (x, len(locals()), Exception)))
large, small = steps(sc.range(12000, numSlices=1)), steps(sc.range(12000, numSlices=2))
print(large.collect() == small.collect(), large.count())`);
  expect(error).toBeNull();
  expect(output).toBe('True 32000\n');
});

test('helpers and closures in a loop mean what their calls do', async () => {
  const { output, error } = await run(String.raw`calls = []
def noted(x):
    calls.append(x)
    return len(calls)
def twice(x): return x + x
def spread(a, b=1): return *range(a % 3), twice(b) - a
def width(n): return n % 5
def shadow(x): return x + n
def swap():
    global twice
    twice = abs
def factorial(k): return 1 if k < 2 else k * factorial(k - 1)
def counter():
    seen = 0
    def step():
        nonlocal seen
        seen += 1
    return lambda x: (step(), seen)[1] + x
def scaled(by, helper): return lambda x: helper(x) * by
n = 7
for function in [
    lambda x: twice(noted(x)),
    lambda x: spread(twice(x), x % 9) + spread(x) + spread(b=x, a=2) + spread(*(x, 1)),
    lambda x: f"{twice(x):>{width(x)}}\n{twice(f'#{x=}')!r}",
    lambda n: shadow(n + 1) - n,
    lambda x: (x == 5000 and swap(), twice(x)),
    lambda x: factorial(x % 6),
    lambda x: (x := x + 1) and [x for x in range(x % 3)],
    counter(),
    scaled(3, scaled(5, twice)),
]:
    rdd = sc.range(12000, numSlices=1)
    inlined, called = rdd.map(function), rdd.map(lambda *args: function(*args))
    print(inlined.collect() == called.collect(), end=" ")`);
  expect(error).toBeNull();
  expect(output).toBe('True '.repeat(9));
});

test('sums and groups made inside a loop are those of a plain model', async () => {
  const { output } = await run(`from operator import add
pairs = [(n * n % 101, (n,)) for n in range(12000)]
groups = {}
for key, value in pairs:
    groups.setdefault(key, []).append(value)
rdd = sc.parallelize(pairs, 1).map(lambda pair: list(pair))
print(rdd.groupByKey().mapValues(list).collect() == list(groups.items()),
    rdd.reduceByKey(lambda a, b: a + b).collect() == [(key, sum(values, ())) for key, values in groups.items()],
    rdd.values().reduce(add) == tuple(range(12000)), rdd.keys().fold(1, add) == 2 + sum(key for key, _ in pairs))`);
  expect(output).toBe('True True True True\n');
});

test('an error in a large partition has the traceback and the record that it has in a small one', async () => {
  const { output } = await run(`def share(n):
    return 1 / (n - 500)
def spoiled(rdd, good, bad):
    return rdd.map(lambda n: bad if n == 500 else good)
for action in [
    lambda rdd: rdd.map(lambda n: n + 1).map(share).count(),
    lambda rdd: spoiled(rdd, (1, 1), (1, "x")).reduceByKey(lambda a, b: a + b).count(),
    lambda rdd: spoiled(rdd, (1, 1), ([], 1)).groupByKey().count(),
    lambda rdd: spoiled(rdd, 1, None).reduce(lambda a, b: a + b),
    lambda rdd: rdd.map(lambda n: (n, share(n - 1))).groupByKey().count(),
    lambda rdd: rdd.map(lambda n: 1 / (1 + share(n + 0.5) / 2)).count(),
]:
    details = []
    for size in (1000, 20_000):
        try:
            action(sc.range(size, numSlices=1))
        except Exception as error:
            details.append([error._details.get(part) for part in ("message", "stack", "site")])
            record = error._details["task"]["record"]
    print(details[0] == details[1], details[1][2]["line"], record)`);
  expect(output).toBe(`True 2 500\nTrue 7 (1, 'x')\nTrue 8 ([], 1)\nTrue 9 None\nTrue 2 501\nTrue 11 499\n`);
});

test('a formula is read from its own line, whatever separators the lines above hold', async () => {
  const { output } = await run(`# A form feed \f is no end of a line.
other = lambda n: n * 3
twice = lambda n: n * 2
print(sc.range(20_000, numSlices=1).map(twice).max())`);
  expect(output).toBe('39998\n');
});

test('a large cached partition gives back objects, and holds what they share only a few times', async () => {
  const code = `
from decimal import Decimal
from pyspark._runtime.pickling import dumps_records
prices = sc.range(3000, numSlices=2).map(Decimal).cache()
print(prices.count(), prices.sum(), prices.take(1))
shared = "x" * 100_000
print(len(dumps_records([(n, shared) for n in range(5000)])) < 20 * len(shared))`;
  const { output } = await run(code);
  expect(output).toBe("3000 4498500 [Decimal('0')]\nTrue\n");
});

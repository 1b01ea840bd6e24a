import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { SparkError } from '../spark-error.ts';
import { deserialize, DRIVER_ONLY, registerNames, serialize, SHIP_AS, shippable } from './index.ts';

const copy = <T>(value: T) => deserialize(serialize(value)) as T;

describe('data', () => {
  it('round-trips any value, from a view at any offset', () => {
    const anything = fc.anything({
      withBigInt: true,
      withDate: true,
      withMap: true,
      withSet: true,
      withTypedArray: true,
      withNullPrototype: true,
      stringUnit: fc.integer({ min: 0, max: 0xffff }).map((unit) => String.fromCharCode(unit)),
    });
    fc.assert(
      fc.property(anything, fc.nat(9), (value, offset) => {
        const padded = Buffer.concat([Buffer.alloc(offset), serialize(value)]);
        const result = deserialize(padded.subarray(offset));
        padded.fill(0);
        expect(result).toStrictEqual(value);
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  it('keeps the shape of any graph', () => {
    const makers = [() => [], () => ({}), () => new Map(), () => Object.create(null)];
    const link = (from, key, to) => (from instanceof Map ? from.set(key, to) : (from[key] = to));
    const follow = (from, key) => (from instanceof Map ? from.get(key) : from[key]);
    const graphs = fc.array(fc.tuple(fc.nat(3), fc.array(fc.nat(), { maxLength: 4 })), { minLength: 1 });
    fc.assert(
      fc.property(graphs, (graph) => {
        const nodes = graph.map(([kind]) => makers[kind]());
        graph.forEach(([, edges], i) => edges.forEach((to, key) => link(nodes[i], key, nodes[to % nodes.length])));
        const copies = copy(nodes);
        expect(new Set([...nodes, ...copies]).size).toBe(nodes.length * 2);
        graph.forEach(([, edges], i) =>
          edges.forEach((to, key) => expect(follow(copies[i], key)).toBe(copies[to % nodes.length])),
        );
      }),
      { seed: 2 },
    );
  });

  it('keeps awkward primitives', () => {
    const values = [
      undefined,
      NaN,
      -0,
      Infinity,
      2 ** 28,
      -(2 ** 28),
      2 ** 31,
      '\ud800',
      Symbol.for('a'),
      Symbol.iterator,
    ];
    expect(copy(values)).toStrictEqual(values);
  });

  it('keeps a __proto__ key as a key', () => {
    const result = copy(JSON.parse('{"__proto__": {"polluted": true}}'));
    expect(Object.keys(result)).toEqual(['__proto__']);
    expect(result.polluted).toBeUndefined();
  });

  it('copies patterns, errors and parts of buffers', () => {
    const pattern = Object.assign(/a(b)/giu, { lastIndex: 2 });
    expect(copy(pattern)).toEqual(pattern);
    expect(copy(pattern).lastIndex).toBe(2);
    expect(copy(/(?<vowel>a)/.exec('ba'))).toMatchObject({ 1: 'a', length: 2, index: 1, groups: { vowel: 'a' } });
    const error = new RangeError('far', { cause: new SparkError('near') });
    expect(copy(error)).toBeInstanceOf(RangeError);
    expect(copy(error)).toMatchObject({ message: 'far', stack: error.stack, cause: expect.any(SparkError) });
    expect(String(copy(new DOMException('no', 'AbortError')))).toBe('AbortError: no');
    const part = copy(new Float64Array([1, 2, 3]).subarray(1));
    expect([[...part], part.buffer.byteLength]).toEqual([[2, 3], 16]);
  });

  it('follows a list of any length', () => {
    let list = null;
    for (let i = 0; i < 100_000; i++) list = { next: list };
    let length = 0;
    for (let node = copy(list); node; node = node.next) length++;
    expect(length).toBe(100_000);
  });

  it('sends built-ins by name', () => {
    const builtIns = [Math.max, Number, console.log, JSON.parse, Math, String.prototype.trim, parseInt];
    copy(builtIns).forEach((value, i) => expect(value).toBe(builtIns[i]));
  });

  it.each([
    [Promise.resolve(), /promise.*await/],
    [new WeakMap(), /WeakMap/],
    [(function* () {})(), /generator/],
    [new Map().keys(), /iterator/],
    [Math.max.bind(null), /bind/],
    [() => 1, /function/],
    [new URL('file:///'), /instance of URL/],
    [Symbol('mine'), /symbol/],
    [{ [DRIVER_ONLY]: 'an RDD' }, /is an RDD, which exists only on the driver/],
  ])('refuses what cannot be copied: %#', (value, message) => {
    expect(() => serialize({ held: value })).toThrow(/^Task not serializable: the value of `held` /);
    expect(() => serialize(value)).toThrow(message);
  });
});

describe('library values', () => {
  const adder = shippable(
    'test.adder',
    ({ amount }) =>
      (n) =>
        n + amount,
  );

  it('calls a factory again, with complete arguments', () => {
    const settings = { amount: 2 };
    const add = adder(settings);
    const onShippable = vi.fn<() => void>();
    const [first, { again }] = deserialize(serialize([add, { again: add }], { onShippable }));
    expect([first(1), copy(first)(2)]).toEqual([3, 4]);
    expect(again).toBe(first);
    expect(onShippable.mock.calls).toEqual([['test.adder', [settings]]]);
  });

  it('nests factories thousands deep', () => {
    const deeper = shippable('test.deeper', (parent) => ({ depth: parent.depth + 1 }));
    let chain = { depth: 0 };
    for (let i = 0; i < 20_000; i++) chain = deeper(chain);
    expect(copy(chain).depth).toBe(20_000);
  });

  it('refuses a factory that is its own argument', () => {
    const settings = { amount: 1 };
    settings.self = adder(settings);
    expect(() => serialize(settings.self)).toThrow(/built from itself/);
  });

  it('sends registered values by name, and their instances as fields', () => {
    class Point {
      static of = (x) => Object.assign(new Point(), { x });
    }
    registerNames('test', { Point });
    registerNames('again', { Point });
    expect(copy(Point.of(1))).toStrictEqual(Point.of(1));
    expect(copy(Point.of)).toBe(Point.of);
  });

  it('replaces an object once', () => {
    const handle = { [SHIP_AS]: () => adder({ amount: 5 }) };
    const [first, second] = copy([handle, handle]);
    expect(first(1)).toBe(6);
    expect(second).toBe(first);
  });
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fuzzing } from '../../engine/fuzzing.arbitrary.ts';
import { deserialize, serialize } from '../../engine/serialization/index.ts';
import { accumulation, foldOf, GroupStates } from '../codegen/accumulation.ts';
import { projection, selection } from '../codegen/programs.ts';
import { typedCall } from '../expressions/build.ts';
import { literal, newAttribute } from '../expressions/expression.ts';
import { Batch } from '../operators/batch.ts';
import { KeyTable } from '../operators/key-table.ts';
import { BOOLEAN, decimalOf, DOUBLE, field, INT, LONG, STRING, structOf } from '../types/data-type.ts';
import { hasherOf, hashInto } from '../values/hash.ts';
import { toLong } from '../values/long.ts';
import { tightened } from './builder.ts';
import { concatVectors } from './concat.ts';
import { withNullEntry } from './dictionary.ts';
import { packVector, unpackVector } from './packing.ts';
import { Selection } from './selection.ts';
import { Texts } from './texts.ts';
import { tupleVector, Vector } from './vector.ts';

const longs = fc.oneof(fc.integer({ min: -9, max: 900 }), fc.integer(), fc.maxSafeInteger());
const VALUES = [
  [STRING, fc.string({ unit: fc.constantFrom('a', '\0', 'é', '分', '😀', '\uFEFF'), maxLength: 6 })],
  [INT, fc.oneof(fc.nat(300), fc.integer())],
  [LONG, longs],
  [decimalOf(28, 0), fc.oneof({ weight: 30, arbitrary: longs }, fc.bigInt(-(2n ** 70n), 2n ** 70n).map(toLong))],
  [DOUBLE, fc.constantFrom(NaN, 0, 1, 1.5, -2.25, 2 ** 40)],
  [BOOLEAN, fc.boolean()],
];

/** A vector that has been through some of the ways of storing one, and the values that it must have. */
function reworked(start) {
  const step = fc.tuple(fc.nat(6), fc.array(fc.nat(), { maxLength: 60, size: 'max' }));
  return fc.tuple(start, fc.array(step, { maxLength: 5 })).map(([[given, first], steps]) =>
    steps.reduce(
      ([vector, expected], [kind, numbers]) => {
        if (kind === 0) return [tightened(vector), expected];
        if (kind === 1) return [unpackVector(deserialize(serialize(packVector(vector)))), expected];
        if (kind === 2) return [withNullEntry(vector).slice(0, expected.length), expected];
        if (kind === 3)
          return [
            concatVectors([vector, numbers[0] % 2 ? given : new Vector(first), vector]),
            [...expected, ...first, ...expected],
          ];
        if (kind === 4 && expected.length > 2) return [vector.slice(1, expected.length - 1), expected.slice(1, -1)];
        const gaps = Number(kind === 5);
        const rows = [0, ...numbers].map((number) => (number % (expected.length + gaps)) - gaps);
        return [vector.pick(new Selection(new Int32Array(rows), gaps > 0)), rows.map((row) => expected[row] ?? null)];
      },
      [given, first],
    ),
  );
}

function stored(value) {
  const lists = [value, fc.option(value)].map((each) => fc.array(each, { minLength: 1, maxLength: 40 }));
  return reworked(fc.oneof(...lists).map((values) => [new Vector(values), values]));
}

function forAllVectors(check) {
  for (const [type, value] of VALUES) {
    const property = fc.property(fc.array(stored(value), { minLength: 1, maxLength: 3 }), (parts) =>
      check(parts, type),
    );
    fc.assert(property, fuzzing(150));
  }
}

test('a vector has the same values however it is stored', () => {
  forAllVectors(([[vector, expected]]) => {
    expect(expected.map((_, row) => vector.at(row))).toEqual(expected);
    for (const form of [vector, vector.dense, vector.compact]) expect([...form.values]).toEqual(expected);
    expect(vector.mayHaveNull || !expected.includes(null)).toBe(true);
  });
});

test('structs by field are moved, numbered and hashed as arrays are', () => {
  const type = structOf([field('a', STRING), field('b', LONG)]);
  const pairs = fc.tuple(stored(VALUES[0][1]), stored(longs)).map((fields) => {
    const length = Math.min(...fields.map(([vector]) => vector.length));
    const vector = tupleVector(fields.map(([own]) => own.slice(0, length)));
    return [vector, Array.from({ length }, (_, row) => fields.map(([, values]) => values[row]))];
  });
  const property = fc.property(reworked(pairs), ([vector, expected]) => {
    expect([...vector.values]).toEqual(expected);
    const [byField, byValue] = [vector, new Vector(expected)].map((own) => {
      const [hashes, table] = [new Int32Array(own.length), new KeyTable([type])];
      hashInto(hashes, own, type);
      table.numberRows([new Vector(expected.toReversed())], own.length, true);
      return [hashes, table.numberRows([own], own.length, false)];
    });
    expect(byField).toEqual(byValue);
  });
  fc.assert(property, fuzzing(300));
});

test('text that offsets cannot span is refused', () => {
  const megabyte = Texts.of(['x'.repeat(2 ** 20)]);
  expect(() => Texts.concat(Array(2048).fill(megabyte))).toThrow('over 2 GB');
});

test('keys are numbered and hashed as their values are', () => {
  forAllVectors((parts, type) => {
    const [table, known, hash] = [new KeyTable([type]), new Map(), hasherOf(type)];
    for (const [vector, expected] of parts) {
      for (const adds of [false, true]) {
        const numbers = expected.map(
          (value) => known.get(value) ?? (adds ? known.set(value, known.size).size - 1 : -1),
        );
        expect([...table.numberRows([vector], vector.length, adds)]).toEqual(numbers);
      }
      const hashes = Int32Array.from(expected.keys());
      hashInto(hashes, vector, type);
      expect([...hashes]).toEqual(expected.map((value, row) => hash(value, row)));
    }
  });
});

test('one compiled expression serves every way of storing its column', () => {
  forAllVectors((parts, type) => {
    const [column, sought] = [newAttribute('a', type), parts[0][1][0]];
    const equals = typedCall('<=>', BOOLEAN, [column, literal(sought, type)]);
    const project = projection([typedCall('coalesce', type, [column, literal(sought, type)])], [column]).instantiate(0);
    const select = selection(equals, [column]).instantiate(0);
    for (const [vector, expected] of parts) {
      const batch = new Batch(vector.length, [vector]);
      expect([...project(batch).column(0)]).toEqual(expected.map((value) => value ?? sought));
      expect([...select(batch)]).toEqual([...expected.keys()].filter((row) => Object.is(expected[row], sought)));
    }
  });
});

test('a tally gives what its fold does, past 2⁵³ too', () => {
  forAllVectors((parts, given) => {
    const type = given === INT || given === LONG ? decimalOf(38, 0) : given;
    if (type === STRING || type === BOOLEAN) return;
    for (const name of ['sum', 'avg', 'min', 'max', 'count']) {
      const column = newAttribute('a', type);
      const call = { kind: 'aggregate', name, args: [column], type: name === 'count' ? LONG : type };
      const [fold, partial] = [foldOf(call), newAttribute('state', type)];
      const reduce = (step, vector, input) => {
        const states = new GroupStates(step);
        states.grow(1);
        accumulation([step], [input]).instantiate(0)([vector], vector.length, new Int32Array(vector.length), [states]);
        return states;
      };
      const shipped = concatVectors(parts.map(([vector]) => reduce({ call }, vector, column).finish(false)));
      const present = parts.flatMap(([, expected]) => expected).filter((value) => value !== null);
      const state = present.reduce((own, value) => fold.add(own, value), fold.zero());
      expect(reduce({ call, merges: partial }, shipped, partial).finish(true).at(0)).toBe(
        fold.result ? fold.result(state) : state,
      );
    }
  });
});

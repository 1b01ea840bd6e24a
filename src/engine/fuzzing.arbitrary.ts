// For property tests of whatever reads a stranger's input.
import fc from 'fast-check';

/** A test's usual number of cases, times the variable FUZZ. SEED chooses other cases. */
export const fuzzing = (cases: number) => ({
  seed: Number(process.env.SEED ?? 1),
  numRuns: cases * Number(process.env.FUZZ ?? 1),
});

/** One of the samples, with a few stretches replaced by stretches of any sample or by `extras`. */
export function damagedTexts(samples: readonly string[], extras: readonly string[] = []): fc.Arbitrary<string> {
  const sample = fc.constantFrom(...samples);
  const place = fc.noBias(fc.nat());
  const stretch = fc
    .tuple(sample, place, fc.nat(30))
    .map(([text, at, length]) => text.slice(at % text.length, (at % text.length) + length));
  const insert = fc.oneof(stretch, fc.constantFrom('', '\0', '\n', '\uD800', '__proto__', '1e999', '-1', ...extras));
  return fc.tuple(sample, fc.array(fc.tuple(place, fc.nat(8), insert), { maxLength: 3 })).map(([first, edits]) =>
    edits.reduce((text, [at, length, added]) => {
      const start = at % (text.length + 1);
      return text.slice(0, start) + added + text.slice(start + length);
    }, first),
  );
}

const ODD_VALUES = [undefined, null, -1, 0, 1, 2, 0.5, 1e9, 2 ** 53, '', 'x', '__proto__', 'constructor', true, [], {}];

/** A copy of a JSON value in which a few parts are replaced or missing. Unlike damaged text, it still parses. */
export function damagedValues<Value>(value: Value): fc.Arbitrary<Value> {
  const pathsIn = (part: unknown): string[][] =>
    Object.entries(typeof part === 'object' ? (part ?? {}) : {}).flatMap(([key, inner]) => [
      [key],
      ...pathsIn(inner).map((path) => [key, ...path]),
    ]);
  const replaced = (part: unknown, [key, ...rest]: string[], odd: unknown): unknown => {
    if (key === undefined) return odd;
    if (typeof part !== 'object' || part === null) return part;
    const copy = Array.isArray(part) ? [...part] : { ...part };
    return Object.assign(copy, { [key]: replaced(Reflect.get(part, key), rest, odd) });
  };
  const paths = pathsIn(value);
  const edit = fc.tuple(fc.noBias(fc.nat(paths.length - 1)), fc.constantFrom<unknown>(...ODD_VALUES));
  return fc
    .array(edit, { minLength: 1, maxLength: 4 })
    .map((edits) => edits.reduce<unknown>((whole, [at, odd]) => replaced(whole, paths[at], odd), value) as Value);
}

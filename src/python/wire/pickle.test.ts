import fc from 'fast-check';
import { loadPyodide } from 'pyodide';
import { expect, test } from 'vitest';
import { fuzzing } from '../../engine/fuzzing.arbitrary.ts';
import { readPickle } from './read-pickle.ts';
import { writePickle } from './write-pickle.ts';

const refuse = (): never => {
  throw new Error('This is not plain data.');
};

const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { depthSize: 'small' },
    fc.constant(null),
    fc.boolean(),
    fc.double(),
    fc.maxSafeInteger(),
    fc.bigInt().filter((big) => !Number.isSafeInteger(Number(big))),
    fc.string({ unit: 'binary' }),
    fc.uint8Array(),
    fc.array(tie('value')),
    fc.dictionary(fc.string(), tie('value'), { noNullPrototype: true }),
    fc.array(fc.tuple(fc.integer(), tie('value')), { minLength: 1 }).map((entries) => new Map(entries)),
  ),
}));

test('any plain value comes back from Python as it went', async () => {
  const repickle = (await loadPyodide()).runPython(`
import io, pickle
from pyodide.ffi import to_js
def repickle(content):
    pickler = pickle.Pickler(buffer := io.BytesIO(), 5)
    pickler.fast = True
    pickler.dump(pickle.loads(content.to_bytes()))
    return to_js(buffer.getvalue())
repickle`);
  fc.assert(
    fc.property(value, (sent) => void expect(readPickle(repickle(writePickle(sent, refuse)), refuse)).toEqual(sent)),
    fuzzing(300),
  );
});

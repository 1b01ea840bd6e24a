import fc from 'fast-check';
import { expect, test } from 'vitest';
import { choosePython } from './choice.ts';
import { frameReader, headerOf } from './frames.ts';

test('messages come whole however the pipe cuts them', () => {
  const messages = fc.array(fc.uint8Array({ minLength: 1, maxLength: 300 }));
  const property = fc.property(messages, fc.integer({ min: 1, max: 50 }), (sent, size) => {
    const received: Uint8Array[] = [];
    const read = frameReader((message) => received.push(message));
    const all = Buffer.concat(sent.flatMap((message) => [headerOf(message), message]));
    for (let at = 0; at < all.length; at += size) read(all.subarray(at, at + size));
    expect(received).toEqual(sent);
  });
  fc.assert(property, { seed: 1 });
});

test('a setting outranks a variable, and the driver may have a Python of its own', () => {
  const chosen = (...args: Parameters<typeof choosePython>) =>
    Object.values(choosePython(...args) ?? {}).map(({ program }) => program);
  expect(chosen({}, { PYSPARK_PYTHON: '', PYSPARK_DRIVER_PYTHON: 'jupyter' })).toEqual([]);
  expect(chosen({}, { PYSPARK_PYTHON: 'a', PYSPARK_DRIVER_PYTHON: 'b' })).toEqual(['b', 'a']);
  expect(chosen({ 'spark.pyspark.python': 'c' }, { PYSPARK_PYTHON: 'a', PYSPARK_DRIVER_PYTHON: 'b' })).toEqual([
    'c',
    'c',
  ]);
});

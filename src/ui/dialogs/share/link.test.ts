import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { damagedValues, fuzzing } from '../../../engine/fuzzing.arbitrary.ts';
import { EXAMPLES } from '../open/example-index.ts';
import { exampleLanguages, loadExample } from '../open/examples.ts';
import { describePlayground } from '../../state/playground/description.ts';
import { BLANK_PLAYGROUND, type Playground } from '../../state/playground/playground.ts';
import { Refusal } from '../../state/playground/refusal.ts';
import { holdsProgram, linkView, readLink, withView, writeLink } from './link.ts';
import { packPlayground, unpackPlayground } from './package.ts';

const text = fc.string({ unit: 'binary', maxLength: 80 });
const playgrounds: fc.Arbitrary<Playground> = fc.record({
  name: text,
  language: fc.constantFrom('typescript', 'python'),
  code: text,
  executors: fc.integer({ min: 1, max: 8 }),
  args: fc.array(text, { maxLength: 3 }),
  conf: fc.dictionary(fc.stringMatching(/^spark\.[a-z]+$/), text, { maxKeys: 3 }),
  faults: fc.array(
    fc.record({ when: fc.record({ beforeJob: fc.nat() }), fault: fc.constant({ kind: 'addExecutor' as const }) }),
  ),
  paceMs: fc.nat(),
  files: fc
    .array(fc.tuple(fc.stringMatching(/^(\/[a-zé山 ]{1,5}){1,3}$/), fc.uint8Array()), { maxLength: 4 })
    .map((files) => new Map(files.map(([path, bytes]) => [path, new Blob([bytes])]))),
});

async function comparable({ files, ...rest }: Playground) {
  return {
    ...rest,
    files: await Promise.all([...files].map(async ([path, blob]) => [path, new Uint8Array(await blob.arrayBuffer())])),
  };
}

const linkOf = (plain: string | Uint8Array) => `#v1=${gzipSync(plain).toString('base64url')}`;
const header = (fields: object) => `${JSON.stringify({ ...describePlayground(BLANK_PLAYGROUND), ...fields })}\n`;
/** A link opens or is refused. Any other error fails the test. */
const outcome = (hash: string) =>
  readLink(hash).catch((error) => {
    if (error instanceof Refusal) return error;
    throw error;
  });

describe('packed links', () => {
  test('bring back any playground whole', async () => {
    const roundTrip = fc.asyncProperty(playgrounds, async (playground) => {
      const hash = withView((await writeLink(playground))!, { step: 3, embed: true });
      expect(await comparable(await readLink(hash))).toEqual(await comparable(playground));
      expect(linkView(hash)).toEqual({ step: 3, embed: true });
    });
    await fc.assert(roundTrip, fuzzing(150));
  });

  test.each(['.', ').', ',', '%E3%80%82', '%22'])('open with %s after them, as in a sentence', async (mark) => {
    const hash = (await writeLink({ ...BLANK_PLAYGROUND, code: 'sc.' }))!;
    expect((await readLink(hash + mark)).code).toBe('sc.');
    expect(linkView(`${hash}&embed=1${mark}`).embed).toBe(true);
  });

  test('are under 2,000 characters for every example', async () => {
    for (const { id } of EXAMPLES) {
      expect(exampleLanguages(id)).not.toEqual([]);
      for (const language of exampleLanguages(id)) {
        const url = `https://example.edu/courses/shuffleboard/${await writeLink(await loadExample(id, language), Infinity)}`;
        expect(url.length).toBeLessThan(2000);
      }
    }
  });

  test('are not written where they would be too long', async () => {
    const files = new Map([['/noise', new Blob([crypto.getRandomValues(new Uint8Array(20_000))])]]);
    expect(await writeLink({ ...BLANK_PLAYGROUND, files })).toBeNull();
  });

  test('never open as something else when cut or changed', async () => {
    const playground = await loadExample('join', 'typescript');
    const hash = (await writeLink(playground))!;
    const damage = fc.asyncProperty(
      fc.integer({ min: 4, max: hash.length - 2 }),
      fc.stringMatching(/^[\w%-]?$/),
      async (at, put) => {
        expect(await outcome(hash.slice(0, at))).toBeInstanceOf(Refusal);
        const changed = await outcome(hash.slice(0, at) + put + hash.slice(at + 1));
        // Some bytes of a gzip header, such as its date, mean nothing.
        expect(changed instanceof Refusal ? playground : changed).toEqual(playground);
      },
    );
    await fc.assert(damage, fuzzing(150));
  });

  test('with any value in any field open as a playground that can be shared again, or are refused', async () => {
    const field = fc.constantFrom(...Object.keys(describePlayground(BLANK_PLAYGROUND)));
    const fuzz = fc.asyncProperty(field, fc.jsonValue(), async (name, value) => {
      const opened = await outcome(linkOf(header({ [name]: value })));
      const playground = opened instanceof Refusal ? BLANK_PLAYGROUND : opened;
      expect(await readLink((await writeLink(playground))!)).toEqual(playground);
    });
    await fc.assert(fuzz, fuzzing(400));
  });

  test('and playground files, with any part of the description damaged, open whole or are refused', async () => {
    const faults = [{ when: { afterTasks: 1 }, fault: { kind: 'slowExecutor', executor: 0, delayMs: 5 } }];
    const files = [
      { path: '/a/b', bytes: 1 },
      { path: '/c', bytes: 2 },
    ];
    const whole = JSON.parse(header({ args: ['x'], conf: { 'spark.a': 'b' }, faults, files }));
    const fuzz = fc.asyncProperty(damagedValues(whole), async (description) => {
      const opened = await outcome(linkOf(`${JSON.stringify(description)}\nabc`));
      if (opened instanceof Refusal) return;
      const again = await unpackPlayground(await packPlayground(opened), Infinity, 'The file');
      expect(await comparable(again)).toEqual(await comparable(opened));
      expect(await new Blob([...opened.files.values()]).text()).toBe('abc');
    });
    await fc.assert(fuzz, fuzzing(300));
  });

  test.each([
    ['unpacks past the limit', linkOf(new Uint8Array(60_000_000)), /more than the limit of 10 MB/],
    ['holds too much code', linkOf(header({ code: 'x'.repeat(1_000_001) })), /limit of 1,000,000 characters/],
    ['has a newer container', '#v3=abc', /newer Shuffleboard/],
    ['has a newer description', linkOf(header({ version: 3 })), /newer Shuffleboard/],
    ['asks for too many executors', linkOf(header({ executors: 500 })), /damaged/],
    ['has a path that climbs', linkOf(header({ files: [{ path: '/../a', bytes: 0 }] })), /damaged/],
    ['lacks bytes of a file', linkOf(`${header({ files: [{ path: '/a', bytes: 9 }] })}abc`), /damaged/],
  ])('are refused where one %s', async (_, hash, message) => {
    await expect(readLink(hash)).rejects.toThrow(message);
  });
});

describe('plain links', () => {
  test('open from a percent encoder and from a form encoder', async () => {
    const codes = fc.oneof(text, fc.string({ unit: fc.constantFrom(...' +&=#%(a\n') }));
    const plain = fc.asyncProperty(codes, async (code) => {
      for (const hash of [
        `#lang=python&code=${encodeURIComponent(code)}`,
        `#${new URLSearchParams({ code, lang: 'python' })}`,
      ]) {
        expect(await readLink(hash)).toMatchObject({ language: 'python', code });
      }
    });
    await fc.assert(plain, fuzzing(150));
  });

  test('made of any pieces open or are refused', async () => {
    const pieces = [
      'lang=',
      'python',
      'code=',
      'v1=',
      'v9=',
      'step=',
      'embed=1',
      'H4sI',
      '%E5',
      '%20',
      ...'&=%+#1\uD800',
    ];
    const fuzz = fc.asyncProperty(fc.array(fc.constantFrom(...pieces), { maxLength: 12 }), async (parts) => {
      const hash = `#${parts.join('')}`;
      const opened = await outcome(hash);
      expect(opened instanceof Refusal || holdsProgram(hash)).toBe(true);
      expect(String(linkView(hash).step ?? 0)).toMatch(/^(\d+|[a-z][\w-]*)$/);
    });
    await fc.assert(fuzz, fuzzing(2000));
  });

  test('keep a plus that was written by hand', async () => {
    expect((await readLink('#lang=python&code=print(1+1)')).code).toBe('print(1+1)');
  });

  test.each(['#lang=python', '#lang=cobol&code=1', '#lang=python&code=%E5%B1'])('%s is damaged', async (hash) => {
    expect(holdsProgram(hash)).toBe(true);
    await expect(readLink(hash)).rejects.toThrow(/damaged/);
  });

  test('are told from other addresses', () => {
    expect(['', '#', '#top', '#embed=1'].filter(holdsProgram)).toEqual([]);
  });
});

test('a plain link loses a full stop only after the end of a statement', async () => {
  expect((await readLink('#lang=python&code=print(1).')).code).toBe('print(1)');
  expect((await readLink('#lang=python&code=x%20%3D%201.')).code).toBe('x = 1.');
});

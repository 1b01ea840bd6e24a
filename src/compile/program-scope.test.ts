import { describe, expect, it } from 'vitest';
import { callSite, NAME_AS, siteOf, userStack } from '../engine/serialization/index.ts';
import { CompileError, ProgramScope } from './index.ts';

async function importModule(specifier) {
  if (specifier !== 'lib') throw new Error(`There is no module '${specifier}'.`);
  return { one: 1, two: 2 };
}

function shell(globals = {}) {
  const scope = new ProgramScope({ sc: 'the context', ...globals }, importModule);
  let source = 0;
  return (code) => scope.run(code, source++);
}

const failure = (code) => shell()(code).catch((error) => error);

describe('a program', () => {
  it.each([
    ['const x: number = await Promise.resolve(2); x * 2 // done', 4],
    ['#!/usr/bin/env shuffleboard\nsc;', 'the context'],
    ['const sc = 1; sc', 1],
    [
      'import { one as uno, type A, Unused } from "lib"; import type B from "nowhere"; import { C } from "nowhere"; uno as C',
      1,
    ],
    ['const sum = one + (await import("lib")).two\nimport { one } from "lib"\nsum', 3],
    [
      'export const a = 1; export function f() { return a } export default function () {}\ntype T = 1; export { T }; [f()]',
      [1],
    ],
    ['export default (1); export * from "lib"; export class A {} (A.name)', 'A'],
    ['(function () { return this })()', undefined],
    ['const f = () => {}\n;[f.name, (class {}).name]', ['f', '']],
    ['() => {}\n1', 1],
  ])('runs %s', async (code, value) => expect(await shell()(code)).toEqual({ value }));

  it('has no value unless it ends in an expression, and leaves a promise be', async () => {
    expect(await shell()('1; const a = 2')).toBeUndefined();
    expect(await shell()('')).toBeUndefined();
    expect((await shell()('new Promise(() => {})')).value).toBeInstanceOf(Promise);
  });

  it('tells values the names of their variables', async () => {
    const names = [];
    const make = () => ({ [NAME_AS]: (name) => names.push(name) });
    await shell({ make })(
      'const a = make(); let b; b = await make(); const alias = a; function f() { const c = make() } f()',
    );
    expect(names).toEqual(['a', 'b', 'c']);
  });

  it('knows the calling line through many library frames', async () => {
    const deep = (n) => (n ? deep(n - 1) : callSite());
    expect(await shell({ deep })('enum E {\nA }\n\ndeep(40)')).toEqual({ value: { source: 0, line: 4 } });
    expect(callSite()).toBeNull();
  });

  it("reads Firefox's stacks", () => {
    const stack = 'map@blob:null/1:5:1\ndefine/weigh@shuffleboard-source-2:7:9\nasync*@shuffleboard-source-0:3:1\n';
    expect(siteOf({ stack })).toEqual({ source: 2, line: 7 });
    expect(userStack({ stack })).toBe('    at weigh (line 7 of shell entry 2)\n    at line 3');
    expect([siteOf(null), userStack('thrown text')]).toEqual([null, undefined]);
  });
});

describe('a shell entry', () => {
  it('sees, assigns and redeclares earlier names', async () => {
    const run = shell();
    await run('import { two } from "lib"; let n = 1; const k = 3; function peek() { return [n, k] }');
    await run('n += two; const k = 4');
    expect(await run('[{ n, k }, peek()]')).toEqual({ value: [{ n: 3, k: 4 }, [3, 3]] });
    await run('peek = () => 0');
    expect(await run('peek()')).toEqual({ value: 0 });
    await expect(run('k = 5')).rejects.toThrow(/constant/);
  });

  it('keeps what was set before a failure', async () => {
    const run = shell();
    await run('const b = "old"');
    await expect(run('const a = 1; throw new Error("stop"); const b = "new", c = 3')).rejects.toThrow('stop');
    expect(await run('[a, b, typeof c]')).toEqual({ value: [1, 'old', 'undefined'] });
  });
});

describe('a fault in the text', () => {
  it.each([
    ['const a = 1;\nconst b = (;', /^'\(' was never closed$/, 2, 11],
    ['let a: number = 1;\nlet b: string, a;', /'a' has already been declared/, 2, 16],
    ['\nimport { one, three } from "lib"; three', /^'lib' has no export named 'three'\.$/, 2, 15],
    ['import lib from "lib"; lib', /no default export/, 1, 8],
    ['\n\nimport "fs"', /no module 'fs'/, 3, 1],
    ['const text = "val x = lambda y: y";\nconst b = ;', /^Unexpected token$/, 2, 11],
    ['\nconst word = /(a/u;', /^Invalid regular expression/, 2, 15],
    ['import.meta.url', /import.meta/, 1, 1],
  ])('is placed: %s', async (code, message, line, column) => {
    const error = await failure(code);
    expect(error).toBeInstanceOf(CompileError);
    expect(error.details).toMatchObject({ message: expect.stringMatching(message), site: { source: 0, line }, column });
  });

  it.each([
    ['Scala', 'val rdd = sc.textFile("a")'],
    ['Scala', 'import org.apache.spark.SparkContext'],
    ['Scala', 'sc.parallelize(1 to 10).count()'],
    ['Scala', 'sc.textFile("a").map(w => (w, 1)).reduceByKey(_ + _)'],
    ['Scala', 'sc.parallelize(Seq(1, 2)).collect().foreach(println)'],
    ['Scala', 'const a = 1\npairs.map { case (k, v) => v }'],
    ['Java', 'import org.apache.spark.api.java.JavaRDD;\npublic class A {}'],
    ['Java', 'lines.map(s -> s.length());'],
    ['Java', 'System.out.println(sc.parallelize(Arrays.asList(1, 2)).count());'],
    ['Python', 'from pyspark import SparkContext'],
    ['Python', "# let us count, it's easy\nrdd.map(lambda x: x + 1)"],
    ['Python', 'rdd = sc.parallelize([1, 2])\nprint(rdd.count())'],
  ])('is recognised as %s: %s', async (language, code) => {
    expect((await failure(code)).message).toMatch(new RegExp(`^This looks like ${language}\\.`));
  });

  it('is not found in TypeScript that defines those names', async () => {
    expect(await shell()('var List = (_) => _; List(1)')).toEqual({ value: 1 });
  });
});

describe('a missing await', () => {
  const rdd = { collect: async () => [1, 2], count: async () => 2, cache: () => rdd };

  it.each([
    'const r = rdd.collect(); r.forEach(() => {})',
    'const r = rdd.collect(); r.length',
    'rdd.collect()[0]',
    'rdd.cache().collect().map(String)',
    'for (const x of rdd.collect()) x',
    'const [first] = rdd.collect()',
    'rdd.count() + 1',
    '`${rdd.count()}`',
    'JSON.stringify({ n: rdd.count() })',
  ])('is named in %s', async (code) => {
    await expect(shell({ rdd })(`\n${code}`)).rejects.toThrow(
      /^await is missing on line 2: .*\.(collect|count)\(\) gives/,
    );
  });

  it('is named when a later shell entry uses the promise', async () => {
    const run = shell({ rdd });
    await run('const r = rdd.collect()');
    await expect(run('r.forEach(() => {})')).rejects.toThrow('await is missing on line 1: rdd.collect()');
  });

  it('leaves promises that are waited for, and other errors, alone', async () => {
    const run = shell({ rdd });
    const code = 'const n = rdd.count(); await Promise.all([n, rdd.count().then((x) => x + 1), rdd.none?.().x])';
    expect(await run(code)).toEqual({ value: [2, 3, undefined] });
    await expect(run('rdd.cache().colect()')).rejects.toThrow(/^rdd.cache\(...\).colect is not a function$/);
  });
});

it.each([
  ['const a = f(1,\n2;\nconst b = 3;', '(', 1, 12],
  ['const a: number[] = [];\nif (a) {\n  a.push(`${1}`);\n', '{', 2, 8],
  ['f((x) => [x, 1);', '[', 1, 10],
])('the bracket that %j leaves open is pointed at', async (code, bracket, line, column) => {
  expect((await failure(code)).details).toMatchObject({
    message: `'${bracket}' was never closed`,
    site: { line },
    column,
  });
});

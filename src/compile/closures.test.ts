import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import * as driver from '../engine/serialization/index.ts';
import { ProgramScope } from './index.ts';

/** Another instance of the module, with its own registries and stamps, as on another thread. */
async function startExecutor() {
  vi.resetModules();
  return import('../engine/serialization/index.ts');
}

const executors = [await startExecutor(), await startExecutor()];
const rdd = { [driver.DRIVER_ONLY]: 'an RDD' };

/** Programs call `task(fn, ...args)`, or `task2` for the second executor. */
function shell() {
  const shipped = [];
  const runOn =
    (executor) =>
    (fn, ...args) => {
      const task = executor.deserialize(driver.serialize(fn, { onFunction: (each) => shipped.push(each) }));
      return driver.deserialize(executor.serialize(task(...executor.deserialize(driver.serialize(args)))));
    };
  const shuffle = (map, reduce) => {
    const records = executors[0].serialize(executors[0].deserialize(driver.serialize(map))());
    return executors[1].deserialize(driver.serialize(reduce))(executors[1].deserialize(records));
  };
  const accumulator = { add() {}, [driver.SHIP_AS]: () => new Set() };
  const globals = { task: runOn(executors[0]), task2: runOn(executors[1]), shuffle, rdd, accumulator };
  const scope = new ProgramScope(globals, async () => ({ limit: 7 }));
  let source = 0;
  return { shipped, run: async (code) => (await scope.run(code, source++))?.value };
}

const run = (code) => shell().run(code);

describe('a closure', () => {
  it.each([
    [
      'starts afresh',
      'let n = 0; const s = []; const f = () => [++n, s.push(1)]; [task(f), task(f), n, s]',
      [[1, 1], [1, 1], 0, []],
    ],
    ['reads variables when sent', 'let k = 2; const f = () => k; k = 10; task(f)', 10],
    [
      'shares a variable with its helper',
      'let n = 0; const bump = () => { n++ }; task(() => { bump(); bump(); return n })',
      2,
    ],
    [
      'keeps apart the variables of two calls',
      `function counter() { let n = 0; return { up() { n++ }, get n() { return n } } }
       const a = counter(), b = counter(); [task(() => { a.up(); a.up(); b.up(); return [a.n, b.n] }), a.n]`,
      [[2, 1], 0],
    ],
    [
      'has one variable a turn of a loop',
      'const fs = []; for (let i = 0; i < 3; i++) fs.push(() => i++); task(() => fs.map((f) => f() + f()))',
      [1, 3, 5],
    ],
    [
      'tells shadowed variables apart',
      'let x = 1; const f = () => x++; { let x = 5; var g = () => x++ }; task(() => [f(), g()])',
      [1, 5],
    ],
    [
      'destructures into variables',
      'let a = 1, b = 2; task(() => { ({ a, b = 9 } = { a: b }); [a] = [a * 2]; return { a, b } })',
      { a: 4, b: 9 },
    ],
    ['ignores a dead variable it does not reach', 'const r = task(() => (false ? late : 1)); const late = 2; r', 1],
    [
      'recurses mutually, hoisted',
      'const r = task(even, 7); function even(n) { return !n || odd(n - 1) } function odd(n) { return !!n && even(n - 1) } r',
      false,
    ],
    [
      'recurses through a wrapper',
      'function f(n) { return n ? f(n - 1) : 0 } const g = f; f = (n) => g(n) + 1; task(f, 3)',
      4,
    ],
    ['can be a named expression', 'task(function fact(n: number): number { return n ? n * fact(n - 1) : 1 }, 5)', 120],
    [
      'can call generators',
      'function* up(n) { while (n) yield n-- } const o = { *[Symbol.iterator]() { yield* up(2) } }; task(() => [...o])',
      [2, 1],
    ],
    ['keeps own properties', 'const f = (n) => n * f.k; f.k = 3; task(f, 2)', 6],
    [
      'keeps its name',
      'const f = () => 1, o = { g: function () {}, h() {} }; function k() {} const names = () => [f, o.g, o.h, k].map((x) => x.name).join(""); [names(), task(names)]',
      ['fghk', 'fghk'],
    ],
    [
      'uses enums and imports',
      'import { limit } from "m"; import * as m from "m"; enum E { A, B } task(() => [E.B, E[0], limit, m.limit])',
      [1, 'A', 7, 7],
    ],
    ['uses default parameters', 'const k = 4; function f(a = k, g = () => a + k) { return g } task(f())', 8],
    ['comes back as a record', 'let k = 2; const f = (n) => n * k; task(() => f)(4)', 8],
    ['is found in a switch', 'let r; switch (1) { case 0: function f() { return 3 } case 1: r = task(f) } r', 3],
    [
      'survives tight syntax',
      'function f(){return()=>({m(){return 1}})}\nconst o=new function(){this.a=2}\ntask(()=>f()().m()+o.a)',
      3,
    ],
  ])('%s', async (_, code, expected) => expect(await run(code)).toEqual(expected));

  it('can be async', async () => {
    const fn = await run('const k = 2; const o = { async m(n) { return (await n) * k } }; o.m');
    expect(await executors[0].deserialize(driver.serialize(fn))(4)).toBe(8);
  });

  it('gives what it gives on the driver, however its variables are shared', async () => {
    const variable = fc.constantFrom('a', 'b', 'c');
    const step = fc.oneof(
      fc.tuple(variable, variable).map(([x, y]) => `steps.push(() => ${x} = (${x} * 3 + ${y}) % 101);`),
      variable.map((x) => `steps.push(function () { return ${x} });`),
      variable.map((x) => `{ class K { static go() { return ++${x} } } steps.push(K.go) }`),
    );
    const { block } = fc.letrec((tie) => ({
      block: fc.array(fc.oneof({ maxDepth: 3 }, step, tie('scope')), { maxLength: 4 }).map((all) => all.join('\n')),
      scope: fc
        .tuple(variable, tie('block'), fc.boolean())
        .map(([x, body, loop]) =>
          loop ? `for (let ${x} = 0; ${x} < 2; ${x}++) { ${body} }` : `((${x}) => { ${body} })(7);`,
        ),
    }));
    await fc.assert(
      fc.asyncProperty(block, async (body) => {
        const [first, second, local] = await run(`let a = 1, b = 2, c = 3; const steps = []; ${body}
          const all = () => [...steps, ...steps].map((step) => step()); [task(all), task(all), all()]`);
        expect([first, second]).toEqual([local, local]);
      }),
      { seed: 3, numRuns: 150 },
    );
  });
});

describe('a class', () => {
  const classes = `
    class Tariff { static base = 150; static FREE = new Tariff(0); static of(n) { return new this(n) }
      constructor(readonly perKm: number) {}
      get double() { return this.perKm * 2 }
      price(km) { return Tariff.base + this.perKm * km }
      pricer() { return (km) => this.price(km) } }
    class Night extends Tariff { tip = 1; withTip = (km) => this.price(km) + this.tip; price(km) { return super.price(km) * 2 } }\n`;

  it.each([
    [
      'inherits',
      'const t = new Night(5); task(() => [t.price(2), t.double, t instanceof Tariff, t.withTip(2)])',
      [320, 10, true, 321],
    ],
    ['lends `this` to arrows', 'task(new Night(5).pricer(), 2)', 320],
    ['returns as itself', 'const t = task(() => Tariff.of(3)); [t.constructor === Tariff, t.price(1)]', [true, 153]],
    ['keeps its singletons', 'const free = Tariff.FREE; task(() => free === Tariff.FREE)', true],
    [
      'has fresh statics in each task',
      'const f = () => [++Tariff.base, new Tariff(1)]; [task(f)[0], task(f)[0], Tariff.base]',
      [151, 151, 150],
    ],
    [
      "follows the driver's statics",
      'const f = (t) => t.price(0); const a = task(f, Tariff.FREE); Tariff.base = 1; [a, task(f, Tariff.FREE)]',
      [150, 1],
    ],
    ['crosses a shuffle to a stage that never names it', 'shuffle(() => [new Tariff(2)], ([t]) => t.price(1))', 152],
    [
      'is one class on an executor',
      'shuffle(() => { Tariff.base = 0; return new Tariff(2) }, (t) => [t instanceof Tariff, Tariff.base])',
      [true, 150],
    ],
    ['lends its methods', 'class M { static half(n) { return n / 2 } } task(M.half, 8)', 4],
    [
      'is named by its superclass',
      'class A { static make() { return new B() } } class B extends A { b = 1 } task(() => B.make().b)',
      1,
    ],
    [
      'comes from a mixin',
      'const plus = (B, k) => class extends B { v() { return super.v() + k } }; const C = plus(plus(class { v() { return 0 } }, 1), 10); task(() => new C().v())',
      11,
    ],
    [
      'has computed keys',
      'let key = "go"; class K { [key]() { return 1 } *[Symbol.iterator]() { yield 2 } } task(() => [new K().go(), ...new K()])',
      [1, 2],
    ],
    [
      'runs static code only on the driver',
      'let runs = 0; class K { static n = ++runs; static { runs++ } } task(() => [K.n, runs])',
      [1, 2],
    ],
    [
      'extends built-ins',
      'class Bag extends Map { n = 1; one(k) { return this.get(k) + this.n } } class Oops extends Error {} const b = new Bag([[1, 2]]); [task(() => b.one(1)), task(() => new Oops("x")) instanceof Oops]',
      [3, true],
    ],
    ['uses #private inside a task', 'class K { #n = 2; n() { return this.#n } } task(() => new K().n())', 2],
    [
      'may have a method for the driver alone',
      'class K { n = 1; static load() { return rdd.count() } } task((k) => k.n, new K())',
      1,
    ],
    [
      'can be a constructor function',
      'function P(x) { this.x = x } P.prototype.twice = function () { return this.x * 2 }; const p = task(() => new P(2)); [p instanceof P, task2(() => p.twice())]',
      [true, 4],
    ],
  ])('%s', async (_, code, expected) => expect(await run(classes + code)).toEqual(expected));
});

describe('what cannot be sent', () => {
  it.each([
    [
      'const none = rdd;\ntask(() => none)',
      /^Task not serializable: `none` is an RDD, which exists only on the driver.*line 2/,
    ],
    ['let job = { inputs: [1, rdd] }; const helper = () => job; task(() => helper())', /`job.inputs\[1\]` is an RDD/],
    ['const total = Promise.resolve(1); task(() => total)', /`total` is a promise.*await/],
    ['class K { r = rdd; f = () => this.r } task(new K().f)', /`this.r` is an RDD/],
    ['class K { static load() { return rdd.count() } } task(() => K.load())', /`rdd` is an RDD/],
    ['const f = Math.max.bind(null); task(() => f())', /`f` is a function made by bind/],
    ['task(() => () => 1)', /made inside a task/],
    ['task(() => new (class Local {})())', /instance of Local.*outside tasks/],
    ['class K { #n = 1 } const k = new K(); task(() => k)', /`k` is an instance of K, whose private member #n/],
    ['class K { #n = 1; go() { task(() => this.#n) } } new K().go()', /private member `#n`/],
    ['class K { static #n = 1 } task(() => K)', /`K` .*static private field `#n`/],
    ['function f() { task(() => arguments[0]) } f()', /`arguments`/],
    ['class K extends Map { go() { task(() => super.size) } } new K().go()', /`super`/],
    ['let n = 1; task(() => n.add(1))', /^n.add is not a function$/],
    ['task(() => late); const late = 1', /Cannot access 'late' before initialization/],
  ])('%s', async (code, message) => expect(run(code)).rejects.toThrow(message));
});

describe('what is reported', () => {
  it('lists the variables that a function writes to', async () => {
    const { run, shipped } = shell();
    await run(`let total = 0, read = 1; const seen = [], m = {}, map = new Map([[1, []]]), deep = { list: [] };
      const held = { accumulator }, vector = { add: Math.abs }, sorted = [2, 1];
      task(() => { total += read; seen.push(1); m[total] = 1; map.get(1).push(2); deep.list.pop(); const own = []; own.push(1);
        accumulator.add(1); held.accumulator.add(1); vector.add(1); [...sorted].sort() })`);
    expect(shipped[0].writes).toEqual(['total', 'seen', 'm', 'map', 'deep']);
  });

  it('gives ranges in the text as it was typed', async () => {
    const { run, shipped } = shell();
    const fn = '(n: number): string => String(n as number)';
    const line = `const a: Array<number> = []; task(${fn}, 1 as number)`;
    await run(`type T = 1;\n${line}`);
    expect(shipped).toEqual([
      { source: 0, range: [2, line.indexOf(fn) + 1, 2, line.indexOf(fn) + fn.length + 1], writes: [] },
    ]);
  });

  it("keeps the user's lines on executors", async () => {
    const { run } = shell();
    await run(
      `interface Parcel {\n n: number }\nclass Scale { static limits = [\n1];\n weigh() {\n throw new Error('heavy') } }`,
    );
    const error = await run('\ntask(() =>\n new Scale().weigh())').catch((thrown) => thrown);
    expect(driver.siteOf(error)).toEqual({ source: 0, line: 6 });
    expect(driver.userStack(error).split('\n')).toEqual([
      '    at weigh (line 6)',
      '    at line 3 of shell entry 1',
      '    at line 2 of shell entry 1',
    ]);
  });

  it('ships closures over earlier shell entries', async () => {
    const { run } = shell();
    await run('let n = 1; const peek = () => n; class P {}');
    await run('n = 5; const bump = () => { n += 1; return { n } }');
    expect(await run('[task(() => [bump(), peek(), n]), n, task(() => new P()) instanceof P]')).toEqual([
      [{ n: 6 }, 6, 6],
      5,
      true,
    ]);
  });
});

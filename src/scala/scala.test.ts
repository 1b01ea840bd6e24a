import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse as parseJavaScript } from 'acorn';
import { beforeAll, describe, expect, test } from 'vitest';
import { seededRandom } from '../engine/random/seeded-random.ts';
import { runProgram } from '../host/node/run-program.ts';
import { check, complete, describe as describeName } from './advisor.ts';
import { Compiler } from './compiler.ts';
import { programPrinting, randomExpressions } from './expressions.arbitrary.ts';
import { ScalaError } from './scala-error.ts';
import { makeStandalone } from './standalone.ts';

const run = (code: string) => runProgram(code, { language: 'scala', path: 'main.scala' });
const fixture = (name: string) => readFileSync(new URL(`./fixtures/${name}`, import.meta.url), 'utf8');
const lineAt = (code: string, at: number) => code.slice(0, at).split('\n').length;

describe('prints what Spark printed', () => {
  // Some of them write files.
  beforeAll(() => {
    const [before, folder] = [process.cwd(), mkdtempSync(join(tmpdir(), 'scala-'))];
    process.chdir(folder);
    return () => {
      process.chdir(before);
      rmSync(folder, { recursive: true });
    };
  });

  test.each(['language', 'closures', 'typed-queries', 'rdd-courses', 'stateful-streams', 'mllib', 'boxes-and-views'])(
    '%s',
    { timeout: 180_000 },
    async (name) => {
      const { output, error } = await run(fixture(`${name}.scala`));
      expect(error).toBeNull();
      expect(output).toBe(fixture(`${name}.out`));
    },
  );

  test('generated expressions', { timeout: 60_000 }, async () => {
    const { output } = await run(programPrinting(randomExpressions(1, 500)));
    expect(output).toBe(fixture('expressions.out'));
  });
});

test.each([
  ['val n: Int = "three"', 'type mismatch: found String, required Int'],
  ['val n = 1; n = 2', 'reassignment to val n'],
  ['println(missing)', 'not found: value missing'],
  ['sc.textFile("a").reduceByKey(_ + _)', 'value reduceByKey is not a member of RDD[String]'],
  ['List(1 -> 2).map((a, b) => a)', 'write { case (a, b) => … }'],
  ['def f(n: Int) = f(n - 1)', 'needs a result type'],
  ['def f(a: Int, b: Int) = a; f(1)', 'not enough arguments for method f'],
  ['List(new Object).sorted', 'No implicit Ordering defined'],
  ['trait T { def f: Int }; class C extends T', 'C needs to be abstract, since f is not defined'],
  ['(1, 2) match { case (a, b, c) => a }', 'this pattern is for'],
  ['class P; Seq(1).toDS.map(_ => new P)', 'Unable to find encoder for type P'],
  ['import scala.concurrent.Future; Future(1)', 'scala.concurrent.Future is not supported'],
  ['val page = <p/>', 'An XML literal is not supported'],
  ['class Mine extends ClassLoader', 'not found: type ClassLoader'],
  ['import java.sql.DriverManager; DriverManager.getConnection("")', 'use df.write.jdbc'],
  ['val n = (1', 'expected'],
])('refuses %s', async (line, message) => {
  const code = `println("never")\n${line}`;
  const fault = await check(code);
  expect(fault?.message).toContain(message);
  expect(lineAt(code, fault!.at)).toBe(2);
});

test('a streaming query takes typed functions, and its batches may run actions', { timeout: 60_000 }, async () => {
  const { output, error } = await run(fixture('stream.scala'));
  expect([output, error]).toEqual(['0 [a,3][b0,2][b1,1]\nfalse\n', null]);
});

test('a refusal comes before anything runs', async () => {
  const { output, error } = await run('println(1)\nList(1).par');
  expect([output, error?.name, error?.site?.line]).toEqual(['', 'CompileError', 2]);
});

test('RDDs have the names and the lines of the Scala', async () => {
  const { events } = await run(
    'val words = sc\n  .parallelize(Seq("a"))\n  .map((_, 1))\n  .groupByKey()\nval words = 1\nsc.range(0, 1).count',
  );
  const lines = events.flatMap((event) =>
    event.type === 'rddDefined' ? [[event.rdd.operation, event.rdd.site.line]] : [],
  );
  expect(lines).toEqual([
    ['parallelize', 2],
    ['map', 3],
    ['groupByKey', 4],
    ['range', 6],
  ]);
  expect(events.filter(({ type }) => type === 'named').map(({ name }) => name)).toEqual(['words']);
});

test('a closure that cannot be sent is explained', async () => {
  const { error } = await run('class Parser\nval parser = new Parser\nsc.range(0, 1).map(_ => parser.toString)');
  expect(error?.message).toMatch(/^Task not serializable\. The function uses `parser`.*extend Serializable/);
  expect(error?.site?.line).toBe(3);
});

test('the picture has records as Scala prints them, and where each function stands', async () => {
  const code =
    'case class Person(name: String, age: Int)\nsc.makeRDD(Seq("Ann"), 1).map(n => (Person(n, 3), Some(2.0), List(n))).count';
  const { events } = await run(code);
  expect(JSON.stringify(events)).toContain('"(Person(Ann,3),Some(2.0),List(Ann))"');
  const ranges = events.flatMap((event) =>
    event.type === 'codeShipped' ? event.functions.map(({ range }) => range) : [],
  );
  expect(ranges.filter(([, start, , end]) => start !== end)).toEqual([[2, 31, 2, 70]]);
});

const noticesOf = async (code: string) => {
  const { events, error } = await run(code);
  expect(error).toBeNull();
  return events.flatMap((event) => (event.type === 'notice' ? [event.message] : []));
};

test("a task's change to an object is pointed out, however it gets there", async () => {
  const notices = await noticesOf(`object Tally {
      var sum, calls, onDriver = 0L
      val seen = collection.mutable.ListBuffer[Long]()
      val cells = Array(Array(0L))
      def count(): Unit = calls += 1
    }
    class Keeper extends Serializable { def keep(n: Long) = { Tally.count(); Tally.seen += n } }
    val fill = (n: Long) => Tally.cells(0)(0) = n
    Tally.onDriver = 1
    sc.range(0, 3, 1, 1).foreach { n => Tally.sum += n; new Keeper().keep(n); fill(n) }`);
  expect(notices).toMatchObject(['sum', 'calls', 'seen', 'cells'].map((name) => ({ args: { name: `Tally.${name}` } })));
});

test.each([
  ['Seq(-1L -> 1)).reduceByKey(_ + _)', 1],
  ['Seq(-1L)).distinct()', 1],
  ['Seq(-1L)).groupBy(n => n)', 1],
  ['Seq(1L -> -1L)).groupByKey()', 0],
  ['Seq(-1 -> 1)).groupByKey()', 0],
])('a negative Long key is pointed out: %s', async (rest, count) => {
  expect(await noticesOf(`sc.parallelize(${rest}.count()`)).toHaveLength(count);
});

test('a Float halfway between two decimals prints as the even one', async () => {
  expect((await run('println(1425448.25f)')).output).toBe('1425448.2\n');
});

test("Scala 2.12's JSON keeps the order of names, and reads numbers as Doubles", async () => {
  const { output } = await run(
    'Seq("""{"b": [1, "c:"], "2": null}""", "{", "1").map(scala.util.parsing.json.JSON.parseFull).foreach(println)',
  );
  expect(output).toBe('Some(Map(b -> List(1.0, c:), 2 -> null))\nNone\nNone\n');
});

test('only a record itself must be Serializable', async () => {
  const { output, error } = await run(`class Tool { def twice(n: Long) = 2 * n }
    object Tools { val tool = new Tool }
    case class Item(n: Long) { def twice = Tools.tool.twice(n) }
    implicit val order: Ordering[Item] = new Ordering[Item] { def compare(a: Item, b: Item) = b.twice.compare(a.twice) }
    println(sc.range(0, 3).map(Item(_)).sortBy(item => item).collect().toList)
    sc.range(0, 3).map(n => (n, new Tool)).groupByKey().count()`);
  expect(output).toBe('List(Item(2), Item(1), Item(0))\n');
  expect(`${error?.name}: ${error?.message}`).toMatch(/NotSerializableException: Tool.*case class/);
});

test('a task reads its own share of an accumulator', async () => {
  const { output } = await run(
    'val sum = sc.longAccumulator\nsum.add(9)\nprintln(sc.range(1, 5, 1, 2).map { n => sum.add(n); sum.value }.collect().toList, sum.value)',
  );
  expect(output).toBe('(List(1, 3, 3, 7),19)\n');
});

test('a pasted session runs without its prompts and replies', async () => {
  const { output } = await run('scala> val n = List(1,\n     | 2).sum\nn: Int = 3\n\nscala> println(n)\n3\n');
  expect(output).toBe('3\n');
});

describe('the editor', () => {
  const code = 'val counts = sc.textFile("a").map((_, 1))\ncounts.';

  test('shows the type of a name', async () => {
    expect(await describeName(code + 'count()', 4)).toBe('val counts: RDD[(String, Int)]');
  });

  test('offers the members that the type has', async () => {
    const namesAfter = async (text: string) => (await complete(text, text.length, text.length)).map(({ name }) => name);
    expect(await namesAfter(code)).toContain('reduceByKey');
    expect(await namesAfter(`${code}keys.`)).not.toContain('reduceByKey');
    expect(await namesAfter(`${code}map(pair => pair._1.`)).toEqual(expect.arrayContaining(['split', 'groupBy']));
  });
});

describe('the examples', () => {
  const folder = new URL('../content/examples/', import.meta.url);
  const names = readdirSync(folder).filter((name) => name.endsWith('.scala'));
  const codeOf = (name: string) => readFileSync(new URL(name, folder), 'utf8');

  test('compile, and so do their exports', { timeout: 60_000 }, async () => {
    for (const name of names)
      for (const code of [codeOf(name), makeStandalone(codeOf(name)).code])
        expect([name, await check(code)]).toEqual([name, null]);
  });

  test('with words dropped or swapped, are refused or give valid JavaScript', { timeout: 600_000 }, async () => {
    await check('// ml');
    const random = seededRandom(18);
    const below = (bound: number) => Math.floor(random() * bound);
    const sources = [...names.map(codeOf), fixture('language.scala'), fixture('closures.scala')];
    const crashes = [];
    for (let round = 0; round < Number(process.env.FUZZ_ROUNDS ?? 150); round++) {
      const tokens = sources[below(sources.length)].replace(/\/\/.*/g, '').split(/(\w+)/);
      const word = () => 1 + 2 * below(tokens.length >> 1);
      tokens[word()] = random() < 0.2 ? '' : tokens[word()];
      try {
        parseJavaScript(new Compiler().compileFile(tokens.join('')).js, {
          ecmaVersion: 'latest',
          sourceType: 'module',
        });
      } catch (error) {
        if (!(error instanceof ScalaError)) crashes.push(`${error.stack}\n${tokens.join('')}`);
      }
    }
    expect(crashes).toEqual([]);
  });
});

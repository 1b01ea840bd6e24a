// Makes a script into a program with a `main`, which Scala's own compiler takes.
import { parse } from './syntax/parse.ts';
import { parseStatements, type Meta } from './syntax/scalameta.ts';
import { withoutPrompts } from './syntax/transcript.ts';
import { mainObjects } from './syntax/main-objects.ts';

const PRELUDE = ['import org.apache.spark.sql.SparkSession', 'import org.apache.spark.sql.functions.{printf => _, _}'];
const SHELL_NAMES = [
  'val spark = SparkSession.builder().getOrCreate()',
  'val sc = spark.sparkContext',
  'import spark.implicits._',
  'import spark.sql',
];

const isType = ({ type }: Meta): boolean => /^Defn\.(Class|Trait|Object)$/.test(type);

function namesIn(node: Meta): string[] {
  if (node.type === 'Pat.Var' || node.type === 'Defn.Def') return [node.name.value];
  return [node.pats, node.args, node.argClause?.values]
    .flatMap((parts) => (/^(Defn\.Va|Pat\.)/.test(node.type) ? (parts ?? []) : []))
    .flatMap(namesIn);
}

export function makeStandalone(source: string): { code: string; mainClass: string } {
  const text = withoutPrompts(source);
  const file = parse(text);
  const [main] = mainObjects(file);
  if (main) return { code: text, mainClass: [...file.packagePath, main.name].join('.') };

  const [outside, inside]: string[][] = [[...PRELUDE], [...SHELL_NAMES]];
  const values = new Set(['sc', 'spark']);
  let [done, depth] = [0, 0];
  for (const node of parseStatements(text)) {
    const own = text.slice(node.pos.start, node.pos.end);
    const withComments = text.slice(done, (done = node.pos.end)).replace(/^[\s;]+/, '');
    // A case class inside a method has no encoder, so whatever needs none of the script's values moves out.
    const standsAlone =
      node.type === 'Import'
        ? !values.has(own.split(/[\s.]+/)[1])
        : isType(node) &&
          !own
            .split(/[^\w.]+/)
            .some((path) => values.has(path.split('.')[0]) && !own.includes(`${path.split('.')[0]}:`));
    const canMove = isType(node) && !node.mods.some(({ type }) => type === 'Mod.Implicit');
    if (standsAlone && (node.type === 'Import' || canMove)) outside.push(withComments);
    else {
      // A name that is defined again opens a block of its own.
      if (namesIn(node).some((name) => values.has(name))) {
        inside.push('locally {');
        depth++;
      }
      for (const name of [...namesIn(node), ...(isType(node) ? [node.name.value] : [])]) values.add(name);
      inside.push(withComments);
    }
  }
  // The lines keep their indentation, which may be part of a string.
  const body = [...inside, ...'}'.repeat(depth)].join('\n');
  return {
    code: `${outside.join('\n')}\n\nobject Script { def main(args: Array[String]): Unit = {\n${body}\n} }\n`,
    mainClass: 'Script',
  };
}

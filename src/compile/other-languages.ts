import { errors } from '../messages/en/errors/compile.ts';

/** Recognises Spark code pasted from another language, and says what to write instead. */

function guide(language: string, pairs: [before: string, after: string][]): string {
  const rows = pairs.map(([before, after]) => `  ${`${language}:`.padEnd(12)}${before}\n  TypeScript: ${after}`);
  return [errors.otherLanguage(language), ...rows].join('\n\n');
}

const javaGuide = (): string =>
  guide('Java', [
    ['JavaRDD<String> words = sc.parallelize(Arrays.asList("a", "b"));', "const words = sc.parallelize(['a', 'b']);"],
    ['words.mapToPair(w -> new Tuple2<>(w, 1))', 'words.map((w) => [w, 1])'],
    ['pairs.reduceByKey((a, b) -> a + b)', 'pairs.reduceByKey((a, b) => a + b)'],
    ['System.out.println(counts.collect());', 'console.log(await counts.collect());'],
  ]);

/** In order: Java before Scala, since both import from org.apache.spark. */
const LANGUAGES = [
  {
    guide: javaGuide,
    syntax:
      /\bJava(Pair)?RDD\b|\bJavaSparkContext\b|\bstatic void\b|\bSystem\.out\b|\bDataset<Row>|\bimport java\.|[(,]\s*(\w+|\([\w, ]*\))\s*->.*;/,
    names: ['System', 'Arrays', 'JavaSparkContext', 'Tuple2'],
  },
  {
    guide: errors.looksLikePython,
    syntax:
      /\bpyspark\b|\blambda\b[\w\s,*]*:|^\s*(def \w+\(.*|for [\w(), ]+ in .*|(if|while|with) .*):\s*$|^\s*from [\w.]+ import\b|^\s*# /m,
    names: ['print', 'range', 'len', 'True', 'False', 'None'],
  },
  {
    guide: errors.looksLikeScala,
    syntax:
      /\bval\s+[\w(]|\bdef \w+.*=|\bimport (org|scala|spark)\.|\bobject \w+ *(\{|extends)|\bcase (class\b|\(.*=>)|\bprintln\b|\b_\._\d|\b_ *[-+*] *_|\d (to|until) \w|\.\w+ *\{ *\w+ *=>/,
    names: ['_', 'println', 'List', 'Seq'],
  },
];

const TYPESCRIPT = /\b(const|let) [\w[{]|\bawait\b|\bconsole\.|\bfunction[ *]+\w*\(/;

/** Blanks strings and comments, keeping the lines. */
function codeOnly(text: string): string {
  const literals = /\/\/.*|\/\*[^]*?\*\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`|(?<=^[ \t]*# ).*/gm;
  return text.replace(literals, (literal) => literal.replace(/./g, ' '));
}

/** For a syntax error. In a program that is TypeScript elsewhere, only the failing line is evidence. */
export function guideForSyntax(text: string, line: number): string | undefined {
  const code = codeOnly(text);
  const evidence = TYPESCRIPT.test(code) ? (code.split('\n')[line - 1] ?? '') : code;
  return LANGUAGES.find(({ syntax }) => syntax.test(evidence))?.guide();
}

/** For a name that nothing defines, in a program that parses. */
export function guideForNames(text: string, name: string): string | undefined {
  const language = LANGUAGES.find(({ names }) => names.includes(name));
  return language && (name === '_' || !TYPESCRIPT.test(codeOnly(text))) ? language.guide() : undefined;
}

// Makes a Python program stand alone: spark-submit, unlike the page and the shell, has no `sc` or `spark` ready.
import { tokenise } from '../../../session/tokenise.ts';

/** In this order, since the first needs the last. */
const CREATIONS = {
  sqlContext: 'from pyspark.sql import SQLContext\nsqlContext = SQLContext(sc)\n\n',
  spark: 'from pyspark.sql import SparkSession\nspark = SparkSession.builder.getOrCreate()\n\n',
  sc: 'from pyspark import SparkContext\nsc = SparkContext.getOrCreate()\n\n',
};

interface Statement {
  /** Where it starts in the program, with the comments just above it. */
  start: number;
  /** Its code, without comments or the text of strings. */
  bare: string;
}

/** The program with blanks for comments and strings, so that positions stay. An f-string keeps its expressions. */
function withoutText(code: string): string {
  const blank = (text: string): string => ' '.repeat(text.length);
  return tokenise(code, 'python')
    .map(({ kind, text }, index, tokens) => {
      if (kind === 'comment') return blank(text);
      if (kind !== 'string') return text;
      const isFormat = /\b(?:fr?|rf)$/i.test(tokens[index - 1]?.text.slice(-3) ?? '');
      const kept = text.replace(/\{([^{}\n]*)\}|[^]/g, (part, inside) =>
        inside && isFormat ? ` ${inside} ` : blank(part),
      );
      return `"${kept.slice(1)}`;
    })
    .join('');
}

const depthChange = (bare: string): number => bare.split(/[([{]/).length - bare.split(/[)\]}]/).length;

function topLevelStatements(code: string): Statement[] {
  const statements: Statement[] = [];
  let [at, depth, comments, joins] = [0, 0, 0, false];
  for (const line of withoutText(code).split(/(?<=\n)/)) {
    const continues = depth > 0 || joins || /^(?:\s|(?:else|elif|except|finally)\b)/.test(line);
    const last = statements.at(-1);
    if (last && continues) last.bare += line;
    else if (line.trim()) statements.push({ start: at - comments, bare: line });
    comments = code[at] === '#' && at > 0 ? comments + line.length : 0;
    depth += depthChange(line);
    // A backslash or a decorator joins the next line to this one.
    if (line.trim())
      joins = /\\\s*$/.test(line) || line.startsWith('@') || (joins && depth > 0 && last?.bare[0] === '@');
    at += line.length;
  }
  return statements;
}

/** Whether code gives `name` a value before it reads it, or (null) does neither. */
function firstUse(bare: string, name: string): 'binds' | 'reads' | null {
  // Neither a `global` nor a call's keyword does anything with the name.
  const keyword = new RegExp(String.raw`([(,]\s*)${name}=(?!=)`, 'g');
  const code = bare.replace(/\bglobal\b.*/g, '').replace(/^(?![ \t]*def\b).*/gm, (line) => line.replace(keyword, '$1'));
  const mention = new RegExp(String.raw`(?<![\w.])${name}\b`);
  const found = mention.exec(code);
  if (!found) return null;
  const [before, after] = [code.slice(0, found.index), code.slice(found.index + name.length)];
  const assigned = /^(?:\s*,\s*\w+)*\s*(?::[\w. ]+)?=(?!=)(.*)/.exec(after)?.[1];
  const isInBrackets = depthChange(before) > 0;
  if (assigned !== undefined && !isInBrackets) return mention.test(assigned) ? 'reads' : 'binds';
  const isTarget = /(?:\b(?:as|for) +|\b(?:import|lambda)\b[\w ,]*|\bdef +\w+\([^)]*)$/.test(before.slice(-500));
  return isTarget ? 'binds' : 'reads';
}

/** The first statement that needs the ready-made `name`, itself or through a function. */
function firstToAssume(statements: Statement[], name: string): Statement | undefined {
  const functions: string[] = [];
  for (const statement of statements) {
    const { bare } = statement;
    const defined = /^(?:@[^]*?\n)?(?:async +)?(?:def|class) +(\w+)/.exec(bare)?.[1];
    const use = firstUse(bare, name);
    if (use === 'binds' && (!defined || new RegExp(String.raw`\bglobal\b.*\b${name}\b`).test(bare))) return undefined;
    if (use !== 'reads' && !functions.some((own) => firstUse(bare, own))) continue;
    if (!defined) return statement;
    functions.push(defined);
  }
  return undefined;
}

/**
 * Creates each just before it is first needed, as the page does, so that a context the program configures comes first.
 * findspark goes: spark-submit has no need of it, and it may not be installed.
 */
export function makeStandalone(program: string): string {
  let code = program.replace(/^([ \t]*)(import findspark|findspark\.init\(.*\))[ \t]*$/gm, '$1pass  # $2');
  for (const [name, creation] of Object.entries(CREATIONS)) {
    const start = firstToAssume(topLevelStatements(code), name)?.start;
    if (start !== undefined) code = code.slice(0, start) + creation + code.slice(start);
  }
  return code;
}

import { SparkError } from '../spark-error.ts';

const WILDCARDS: Record<string, string> = { '*': '.*', '?': '.', '{': '(?:', '[': '[' };
const literal = (character: string): string => `\\u{${character.codePointAt(0)!.toString(16)}}`;

/** One name's glob, by Hadoop's rules: `*`, `?`, `[a-c]`, `[!a]`, `{a,b}`, and `\` before a character to mean itself. */
export function globToRegExp(glob: string): RegExp {
  let depth = 0;
  const source = glob.replace(/\[([!^]?)((?:\\.|[^\]])+)\]|\\?./gsu, (token, negated?: string, set?: string) => {
    if (set) return `[${negated && '^'}${set.replace(/\\(.)|[^-]/gsu, (all, escaped) => literal(escaped ?? all))}]`;
    if (token === '{') depth++;
    if (token === ',' && depth > 0) return '|';
    if (token === '}' && depth > 0) {
      depth--;
      return ')';
    }
    return WILDCARDS[token] ?? literal(token.replace(/^\\(?=.)/s, ''));
  });
  try {
    return new RegExp(`^${source}$`, 'su');
  } catch {
    throw new SparkError(`Illegal file pattern: ${glob}. A bracket or brace is not closed, or a range runs backwards.`);
  }
}

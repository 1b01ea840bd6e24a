import { errors } from '../../messages/en/errors/engine.ts';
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
    throw new SparkError(errors.badGlob(glob));
  }
}

/** A glob is matched a name at a time, so braces that hold a slash are first written out: `{a,b/c}` is two globs. */
export function withoutSlashesInBraces(glob: string): string[] {
  let [depth, cuts] = [0, [] as number[]];
  for (const { 0: mark, index } of glob.matchAll(/\\.|[{},]/gs)) {
    if (mark === '{' && depth++ === 0) cuts = [index];
    if (mark === ',' && depth === 1) cuts.push(index);
    if (mark !== '}' || depth === 0 || --depth > 0 || !glob.slice(cuts[0], index).includes('/')) continue;
    return cuts.flatMap((cut, at) =>
      withoutSlashesInBraces(
        glob.slice(0, cuts[0]) + glob.slice(cut + 1, cuts[at + 1] ?? index) + glob.slice(index + 1),
      ),
    );
  }
  return [glob];
}

// From text to lists of terms.
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/ml.ts';
import { arrayOf, STRING } from '../../sql/types/data-type.ts';
import { javaRegex, splitByRegex } from '../../sql/values/java-regex.ts';
import { tabulate } from '../linalg/arrays.ts';
import { oneToOne, type NewColumn, type Schema } from '../pipeline/columns.ts';
import { atLeast, flag, int, text, texts } from '../pipeline/param-spec.ts';
import { registerClasses } from '../pipeline/params.ts';
import { IN_OUT, MANY_IN_OUT } from '../pipeline/shared-params.ts';
import { transformer } from '../pipeline/stages.ts';
import { ENGLISH_STOP_WORDS } from './stop-words.ts';

const TERMS = arrayOf(STRING);

/** As Java's `split` with no limit, which drops empty pieces at the end. */
function splitAtGaps(line: string, gap: RegExp): string[] {
  const pieces = splitByRegex(line, gap);
  while (line && pieces.at(-1) === '') pieces.pop();
  return pieces;
}

/** Lower-cases text and cuts it at each white space character. */
export class Tokenizer extends transformer(IN_OUT) {
  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    const gap = javaRegex('\\s');
    return oneToOne(this, schema, 'string', () => ({
      dataType: TERMS,
      compute: (line: string) => splitAtGaps(line.toLowerCase(), gap),
    }));
  }
}

/** Cuts text at a pattern, or picks out its matches. */
export class RegexTokenizer extends transformer({
  ...IN_OUT,
  pattern: text("A regular expression in Java's syntax.", '\\s+'),
  gaps: flag('Whether the pattern matches the gaps between tokens, rather than the tokens.', true),
  minTokenLength: int('Shorter tokens are dropped.', 1, atLeast(0)),
  toLowercase: flag('Whether to lower-case the text first.', true),
}) {
  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    const { gaps, minTokenLength, toLowercase } = this.settings;
    const pattern = javaRegex(this.getPattern());
    const isLongEnough = (token: string): boolean => token.length >= minTokenLength;
    const compute = (given: string): string[] => {
      const line = toLowercase ? given.toLowerCase() : given;
      const tokens = gaps ? splitAtGaps(line, pattern) : (line.match(pattern) ?? []);
      return tokens.every(isLongEnough) ? tokens : tokens.filter(isLongEnough);
    };
    return oneToOne(this, schema, 'string', () => ({ dataType: TERMS, compute }));
  }
}

export class StopWordsRemover extends transformer({
  ...MANY_IN_OUT,
  stopWords: texts('The words to remove.', [...ENGLISH_STOP_WORDS]),
  caseSensitive: flag('Whether case matters.', false),
  locale: text('The language by whose rules case is ignored.', 'en_US'),
}) {
  static loadDefaultStopWords(language: string): string[] {
    if (language === 'english') return [...ENGLISH_STOP_WORDS];
    throw new SparkError(errors.noStopWords(language));
  }

  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    const { caseSensitive, stopWords } = this.settings;
    const [language] = this.getLocale().split('_');
    // Only these languages have rules of their own, and applying any is slow.
    const hasOwnRules = ['az', 'lt', 'tr'].includes(language);
    const fold = (word: string | null) =>
      caseSensitive ? word : hasOwnRules ? word?.toLocaleLowerCase(language) : word?.toLowerCase();
    const stops = new Set(stopWords.map(fold));
    const compute = (words: (string | null)[]) => words.filter((word) => !stops.has(fold(word)));
    return oneToOne(this, schema, 'strings', ({ dataType }) => ({ dataType, compute }));
  }
}

/** Joins each run of `n` words with spaces. */
export class NGram extends transformer({ ...IN_OUT, n: int('The number of words in each term.', 2, atLeast(1)) }) {
  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    const n = this.getN();
    const compute = (words: string[]) =>
      tabulate(words.length - n + 1, (start) => words.slice(start, start + n).join(' '));
    return oneToOne(this, schema, 'strings', () => ({ dataType: arrayOf(STRING, false), compute }));
  }
}

registerClasses({ Tokenizer, RegexTokenizer, StopWordsRemover, NGram });

import { findFullWidth } from '../engine/full-width.ts';
import { errors } from '../messages/en/errors/scala.ts';

/** A fault in the program's text, at an offset. */
export class ScalaError extends Error {
  constructor(
    message: string,
    readonly at: number,
  ) {
    super(message);
  }
}

/** What to write instead, for names that courses use and the subset lacks. */
const REMEDIES: [names: RegExp, remedy: () => string][] = [
  [/(^|^java\.sql\.)(DriverManager|Connection|PreparedStatement|Statement|ResultSet)$|^Class$/, errors.useJdbcSource],
  [/^accumulator$/, errors.useLongAccumulator],
  [/^mapReduceTriplets$/, errors.useAggregateMessages],
  [/(LinearRegression|LogisticRegression|Lasso|RidgeRegression)WithSGD$/, errors.useMl],
];

/** The sentence, with a remedy after it if the name has one. */
export function withRemedy(sentence: string, name: string): string {
  const [, remedy] = REMEDIES.find(([names]) => names.test(name)) ?? [];
  return remedy ? `${sentence.replace(/\.$/, '')}. ${remedy()}` : sentence;
}

/** Valid Scala that is outside the subset. */
export class Unsupported extends ScalaError {
  constructor(what: string, at: number) {
    super(withRemedy(errors.unsupported(what), what), at);
  }
}

/** Comments, strings with or without interpolation, characters and quoted names. */
const FREE_TEXT = /\/\/.*|\/\*[^]*?\*\/|"""[^]*?"""|"(?:\$\{[^{}\n]*\}|\\.|[^"\\\n])*"|'(?:\\.|[^'\\])'|`[^`]*`/;

/** The fault to show for this one: full-width punctuation on its line or before, if there is any. */
export function rootCause(error: ScalaError, text: string): ScalaError {
  const fullWidth = findFullWidth(text, FREE_TEXT);
  const isCause = fullWidth && !text.slice(error.at, fullWidth.offset).includes('\n');
  return isCause ? new ScalaError(fullWidth.message, fullWidth.offset) : error;
}

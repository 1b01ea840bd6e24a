// Reads R's model formulas, such as `y ~ a * b + c - 1`.
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/ml.ts';

/** The columns that are multiplied together. */
type Term = string[];

export interface Formula {
  /** Empty if it has none. */
  label: string;
  terms: Term[];
  hasIntercept: boolean;
}

const COLUMN = /^(?:[a-z]|\.[a-z_])[\w.]*$/i;
const TOKEN = /(?:[a-z]|\.[a-z_])[\w.]*|\d+|\S/gi;

const keyOf = (term: Term): string => term.toSorted().join(':');
const distinct = (terms: Term[]): Term[] => {
  const keys = terms.map(keyOf);
  return terms.filter((_, at) => keys.indexOf(keys[at]) === at);
};
const interact = (as: Term[], bs: Term[]): Term[] =>
  distinct(as.flatMap((a) => bs.map((b) => [...new Set([...a, ...b])])));
const cross = (as: Term[], bs: Term[]): Term[] => distinct([...as, ...bs, ...interact(as, bs)]);

/** A dot stands for all of `columns` but the label. */
export function parseFormula(text: string, columns: readonly string[]): Formula {
  const tokens: string[] = text.match(TOKEN) ?? [];
  const fail = (): never => {
    const found = tokens[0] ?? 'its end';
    throw new SparkError(errors.badFormula(text, found));
  };
  const accept = (token: string): boolean => tokens[0] === token && tokens.shift() !== undefined;
  const take = (form: RegExp): string => (form.test(tokens[0] ?? '') ? (tokens.shift() as string) : fail());
  const label = tokens[0] === '~' ? '' : take(COLUMN);
  let hasIntercept = true;

  function atom(): Term[] {
    if (accept('.')) return columns.filter((name) => name !== label).map((name) => [name]);
    if (!accept('(')) return [[take(COLUMN)]];
    const inner = sum();
    take(/\)/);
    return inner;
  }
  function power(): Term[] {
    const base = atom();
    const degree = accept('^') ? Math.min(Number(take(/^[1-9]\d*$/)), base.length) : 1;
    return Array.from({ length: degree }, () => base).reduce((higher, next) => cross(next, higher), []);
  }
  function chain(operator: string, operand: () => Term[], combine: typeof cross): Term[] {
    let terms = operand();
    while (accept(operator)) terms = combine(terms, operand());
    return terms;
  }
  function sum(): Term[] {
    let terms: Term[] = [];
    let adds = true;
    do {
      if (/^[01]$/.test(tokens[0])) hasIntercept = (tokens.shift() === '1') === adds;
      else {
        const more = chain('*', () => chain(':', power, interact), cross);
        terms = adds ? distinct([...terms, ...more]) : terms.filter((term) => !more.map(keyOf).includes(keyOf(term)));
      }
    } while ((adds = accept('+')) || accept('-'));
    return terms;
  }

  take(/~/);
  const terms = sum();
  return tokens.length > 0 ? fail() : { label, terms, hasIntercept };
}

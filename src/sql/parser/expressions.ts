import { errors } from '../../messages/en/errors/sql.ts';
import { ParseException } from '../errors.ts';
import { textOf } from '../expressions/expression-text.ts';
import { literal, TRUE } from '../expressions/expression.ts';
import { call, convert, STAR, type CallSyntax, type Syntax, type WindowSyntax } from '../expressions/syntax.ts';
import type { Query } from '../plan/query.ts';
import { BOOLEAN, STRING, VOID } from '../types/data-type.ts';
import { readFrame } from './frames.ts';
import { readBytes, readInterval, readNumber } from './literals.ts';
import type { Token, Tokens } from './tokens.ts';
import { parseType, readType } from './types.ts';

/** The values of `:name` markers by name, and of `?` markers by position. */
export type Parameters = Readonly<Record<string, Syntax>>;

const SHIFTS = { '<<': '<<', '>>': '>>', '>>>': '>>>' };
/** From the loosest to the tightest. */
const BINARY_LEVELS: Record<string, string>[] = [
  { '=': '=', '==': '=', '<=>': '<=>', '<>': '!=', '!=': '!=', '<': '<', '<=': '<=', '>': '>', '>=': '>=' },
  { '|': '|' },
  { '^': '^' },
  { '&': '&' },
  SHIFTS,
  { '+': '+', '-': '-', '||': 'concat' },
  { '*': '*', '/': '/', '%': '%', DIV: 'div' },
];
/** Where one of these starts a clause, a missing expression is reported. Otherwise it names a column. */
const CLAUSE_WORDS = [
  'FROM',
  'WHERE',
  'SELECT',
  'GROUP BY',
  'ORDER BY',
  'HAVING',
  'UNION',
  'THEN',
  'ELSE',
  'AND',
  'OR',
];
const QUANTIFIED_LIKES = ['ANY', 'SOME', 'ALL'].flatMap((word) => [`LIKE ${word} (`, `ILIKE ${word} (`]);
const AFTER_COLUMN = /^(AS|ASC|DESC|FROM|IS|IN|I?LIKE|RLIKE|BETWEEN|AND|OR|THEN|ELSE|END|WHEN|WHERE|ORDER|LIMIT)$/;
const CAST_FUNCTION = /^(BOOLEAN|(TINY|SMALL|BIG)?INT|FLOAT|DOUBLE|DECIMAL|STRING|BINARY|DATE|TIMESTAMP)$/;

const TIME_UNIT = /^(YEAR|QUARTER|MONTH|WEEK|DAY|DAYOFYEAR|HOUR|MINUTE|(MILLI|MICRO)?SECOND)$/;

const not = (node: Syntax): Syntax => call('not', node);
const text = (value: string): Syntax => literal(value, STRING);

/** The rules that an expression can contain, but that belong to queries. */
interface QueryRules {
  query(): Query;
  item(): Syntax;
}

/** Reads expressions by recursive descent. */
export class ExpressionParser {
  private positionalMarkers = 0;

  constructor(
    private readonly tokens: Tokens,
    private readonly parameters: Parameters,
    private readonly queries: QueryRules,
  ) {}

  readonly expression = (): Syntax => {
    const { tokens } = this;
    const joined = (word: string, operand: () => Syntax): Syntax =>
      tokens.list(operand, word).reduce((left, right) => call(word.toLowerCase(), left, right));
    return tokens.nested(() => joined('OR', () => joined('AND', () => this.negation())));
  };

  readonly order = (): Extract<Syntax, { kind: 'order' }> => {
    const arg = this.expression();
    const ascending = this.tokens.accept('ASC', 'DESC') !== 'DESC';
    const nulls = this.tokens.accept('NULLS FIRST', 'NULLS LAST');
    return { kind: 'order', arg, direction: { ascending, nullsFirst: nulls ? nulls === 'NULLS FIRST' : ascending } };
  };

  atSubquery(): boolean {
    const { tokens } = this;
    const startsWithFrom =
      tokens.at('( FROM (') || (tokens.at('( FROM') && tokens.atName(2) && !AFTER_COLUMN.test(tokens.peek(2).key));
    return startsWithFrom || tokens.at('( SELECT', '( WITH', '( VALUES', '( TABLE');
  }

  subquery(): Query {
    return this.tokens.inParentheses(() => this.queries.query());
  }

  windowSpec(): WindowSyntax {
    const { tokens } = this;
    return tokens.inParentheses(() => ({
      partitionBy: tokens.accept('PARTITION BY', 'DISTRIBUTE BY') ? tokens.list(this.expression) : [],
      orderBy: tokens.accept('ORDER BY', 'SORT BY') ? tokens.list(this.order) : [],
      frame: tokens.at('ROWS', 'RANGE') ? readFrame(tokens) : undefined,
    }));
  }

  functionCall(): CallSyntax {
    const { tokens } = this;
    const { place } = tokens;
    const name = tokens.name();
    tokens.expect('(');
    const distinct = tokens.accept('DISTINCT', 'ALL') === 'DISTINCT' || undefined;
    const node: CallSyntax = { ...(this.specialCall(name) ?? this.plainCall(name)), distinct, place };
    const nullsInside = tokens.accept('IGNORE NULLS');
    tokens.expect(')');
    if (tokens.accept('WITHIN GROUP ( ORDER BY')) {
      const { arg, direction } = this.order();
      if (!tokens.accept(')')) tokens.fail('WITHIN GROUP is supported with one key only');
      node.name += ' within group';
      node.args.unshift(arg, literal(direction.ascending, BOOLEAN), literal(direction.nullsFirst, BOOLEAN));
    }
    if (tokens.at('FILTER ( WHERE') && tokens.next())
      node.filter = tokens.inParentheses(() => (tokens.next(), this.expression()));
    if ((nullsInside ?? tokens.accept('IGNORE NULLS', 'RESPECT NULLS')) === 'IGNORE NULLS') {
      const defaults = /^(lag|lead)$/i.test(name) ? [literal(1, { kind: 'integer' }), literal(null, VOID)] : [];
      node.args.push(...defaults.slice(node.args.length - 1), TRUE);
      node.name = node.name.replace(/^(first|last)_value$/i, '$1');
    }
    return node;
  }

  private negation(): Syntax {
    return this.tokens.accept('NOT', '!') ? not(this.tokens.nested(() => this.negation())) : this.predicate();
  }

  private predicate(): Syntax {
    const { tokens } = this;
    const value = this.binary(0);
    const is = tokens.accept('IS NOT', 'IS');
    if (is) return this.isTest(value, is === 'IS NOT');
    const isNegated =
      tokens.at('NOT BETWEEN', 'NOT IN', 'NOT LIKE', 'NOT ILIKE', 'NOT RLIKE', 'NOT REGEXP') && tokens.next();
    if (tokens.at(...QUANTIFIED_LIKES)) return this.quantifiedLike(value, Boolean(isNegated));
    const test = this.membership(value);
    return test ? (isNegated ? not(test) : test) : value;
  }

  private isTest(value: Syntax, isNegated: boolean): Syntax {
    const word = this.tokens.expect('NULL', 'UNKNOWN', 'TRUE', 'FALSE', 'DISTINCT FROM');
    if (word === 'NULL' || word === 'UNKNOWN') return call(isNegated ? 'isnotnull' : 'isnull', value);
    const isDistinct = word === 'DISTINCT FROM';
    const equal = call('<=>', value, isDistinct ? this.binary(0) : literal(word === 'TRUE', BOOLEAN));
    return isNegated === isDistinct ? equal : not(equal);
  }

  private membership(value: Syntax): Syntax | undefined {
    const { tokens } = this;
    const word = tokens.accept('BETWEEN', 'IN', 'LIKE', 'ILIKE', 'RLIKE', 'REGEXP');
    if (!word) return undefined;
    if (word === 'BETWEEN') return call('between', value, this.binary(0), (tokens.expect('AND'), this.binary(0)));
    if (word === 'IN') {
      if (!this.atSubquery()) return call('in', value, ...tokens.inParentheses(() => tokens.list(this.expression)));
      return {
        kind: 'nested',
        form: 'in',
        query: this.subquery(),
        args: value.kind === 'call' && value.name === 'row' ? value.args : [value],
      };
    }
    const name = word === 'REGEXP' ? 'rlike' : word.toLowerCase();
    return call(name, value, this.binary(0), ...(tokens.accept('ESCAPE') ? [text(tokens.take('string'))] : []));
  }

  private quantifiedLike(value: Syntax, isNegated: boolean): Syntax {
    const { tokens } = this;
    const [word, quantifier] = [tokens.next().key, tokens.next().key];
    const args = [value, ...tokens.inParentheses(() => tokens.list(this.expression))];
    const name = `${isNegated ? 'not ' : ''}like ${quantifier === 'ALL' ? 'all' : 'any'}`;
    return call(name, ...(word === 'ILIKE' ? args.map((arg) => call('lower', arg)) : args));
  }

  private binary(level: number): Syntax {
    const operators = BINARY_LEVELS[level];
    if (!operators) return this.unary();
    let left = this.binary(level + 1);
    for (let name; (name = this.operator(operators));) {
      const right = this.binary(level + 1);
      left = name === '!=' ? not(call('=', left, right)) : call(name, left, right);
    }
    return left;
  }

  private operator(operators: Record<string, string>): string | undefined {
    if (operators === SHIFTS) return this.tokens.acceptShift();
    return Object.hasOwn(operators, this.tokens.peek().key) ? operators[this.tokens.next().key] : undefined;
  }

  private unary(): Syntax {
    const { tokens } = this;
    const sign = tokens.accept('-', '+', '~');
    if (sign === '-' && tokens.peek().kind === 'number') return this.postfix(readNumber(tokens, '-'));
    if (!sign) return this.postfix(this.primary());
    return call(
      { '-': 'unary -', '+': 'positive', '~': 'bitwise_not' }[sign],
      tokens.nested(() => this.unary()),
    );
  }

  private postfix(start: Syntax): Syntax {
    const { tokens } = this;
    for (let node = start; ;) {
      if (tokens.accept('::')) node = convert(node, readType(tokens));
      else if (tokens.accept('.')) node = call('get_item', node, text(tokens.name()));
      else if (tokens.at('COLLATE') && tokens.peek(1).kind === 'word') tokens.refuse('COLLATE');
      else if (tokens.accept('[')) {
        node = call('get_item', node, this.expression());
        tokens.expect(']');
      } else return node;
    }
  }

  private primary(): Syntax {
    const { tokens } = this;
    const constant = this.constant();
    if (constant) return constant;
    if (tokens.at(':', '?')) return this.marker();
    if (tokens.accept('*')) return this.star([]);
    if (this.atSubquery()) return { kind: 'nested', form: 'scalar', query: this.subquery(), args: [] };
    if (tokens.at('EXISTS ( SELECT', 'EXISTS ( WITH') && tokens.next())
      return { kind: 'nested', form: 'exists', query: this.subquery(), args: [] };
    if (tokens.at('(')) {
      const items = tokens.inParentheses(() => tokens.list(() => this.argument()));
      return items.length === 1 ? items[0] : call('row', ...items);
    }
    if (tokens.accept('CASE')) return this.caseExpression();
    if (tokens.at('CAST (', 'TRY_CAST (')) {
      const isTry = tokens.next().key === 'TRY_CAST';
      return tokens.inParentheses(() => convert(this.expression(), (tokens.expect('AS'), readType(tokens)), isTry));
    }
    if (CAST_FUNCTION.test(tokens.peek().key) && tokens.peek(1).key === '(') {
      const type = parseType(tokens.next().text);
      return convert(tokens.inParentheses(this.expression), type, false, 'function');
    }
    if (!tokens.atName() || this.atClause()) tokens.fail(errors.expectedExpression());
    if (tokens.peek(1).key !== '(') return this.columnName();
    const arg = this.functionCall();
    return tokens.accept('OVER')
      ? { kind: 'over', arg, window: tokens.at('(') ? this.windowSpec() : tokens.name() }
      : arg;
  }

  private atClause(): boolean {
    const { kind, key } = this.tokens.peek(1);
    const followsColumn = kind === 'end' || (kind === 'symbol' && key !== '(') || AFTER_COLUMN.test(key);
    return this.tokens.at(...CLAUSE_WORDS) && !followsColumn;
  }

  private constant(): Syntax | undefined {
    const { tokens } = this;
    const [{ kind }, following] = [tokens.peek(), tokens.peek(1)];
    if (kind === 'number') return readNumber(tokens);
    if (kind === 'string') {
      const parts: Token[] = [];
      while (tokens.peek().kind === 'string') parts.push(tokens.next());
      const asWritten = parts.map((part) => part.asWritten ?? part.text).join('');
      return { ...literal(parts.map((part) => part.text).join(''), STRING), asWritten };
    }
    const word = tokens.accept('NULL', 'TRUE', 'FALSE');
    if (word) return word === 'NULL' ? literal(null, VOID) : literal(word === 'TRUE', BOOLEAN);
    const startsAmount =
      following.kind === 'string' || following.kind === 'number' || (/^[+-]$/.test(following.key) && tokens.atName(3));
    if (startsAmount && tokens.accept('INTERVAL')) return readInterval(tokens);
    if (following.kind !== 'string') return undefined;
    if (tokens.accept('X')) return readBytes(tokens);
    if (tokens.at('TIME')) tokens.refuse('The type TIME');
    if (!tokens.at('DATE', 'TIMESTAMP', 'TIMESTAMP_LTZ', 'TIMESTAMP_NTZ')) return undefined;
    const type = readType(tokens);
    return { kind: 'convert', arg: text(tokens.next().text), type, form: 'literal' };
  }

  private marker(): Syntax {
    const { tokens } = this;
    const { position } = tokens.place;
    const name = tokens.next().key === '?' ? String(this.positionalMarkers++) : tokens.name();
    if (Object.hasOwn(this.parameters, name)) return this.parameters[name];
    throw new ParseException(errors.unboundParameter(name), tokens.source, position, 'UNBOUND_SQL_PARAMETER');
  }

  private columnName(): Syntax {
    const { tokens } = this;
    const { place } = tokens;
    const parts = [tokens.name()];
    while (tokens.accept('.')) {
      if (tokens.accept('*')) return this.star(parts);
      parts.push(tokens.name());
    }
    return { kind: 'name', parts, place };
  }

  private star(parts: string[]): Syntax {
    const { tokens } = this;
    if (!tokens.at('EXCEPT (') || tokens.at('EXCEPT ( SELECT'))
      return parts.length > 0 ? { kind: 'star', parts } : STAR;
    tokens.next();
    return { kind: 'star', parts, except: tokens.group(() => tokens.name()) };
  }

  private caseExpression(): Syntax {
    const { tokens } = this;
    const subject = tokens.at('WHEN') ? undefined : this.expression();
    const args: Syntax[] = [];
    do {
      tokens.expect('WHEN');
      const test = this.expression();
      tokens.expect('THEN');
      args.push(subject ? call('=', subject, test) : test, this.expression());
    } while (tokens.at('WHEN'));
    if (tokens.accept('ELSE')) args.push(this.expression());
    tokens.expect('END');
    return call('case', ...args);
  }

  private plainCall(name: string): CallSyntax {
    const { tokens } = this;
    const node = call(name);
    if (tokens.at(')')) return node;
    tokens.list(() => {
      if (tokens.peek(1).key !== '=>' && !node.named) node.args.push(this.argument());
      else (node.named ??= []).push([tokens.name(), (tokens.expect('=>'), this.expression())]);
    });
    return node;
  }

  private arguments(): Syntax[] {
    return this.tokens.at(')') ? [] : this.tokens.list(() => this.argument());
  }

  private argument(): Syntax {
    const { tokens } = this;
    const node = this.expression();
    if (tokens.accept('AS')) return { kind: 'as', arg: node, names: [tokens.name()] };
    if (!tokens.accept('->')) return node;
    const parameters = node.kind === 'call' && node.name === 'row' ? node.args : [node];
    return { kind: 'arrow', parameters: parameters.map((parameter) => textOf(parameter)), body: this.expression() };
  }

  /** The calls whose arguments are separated by words. */
  private specialCall(name: string): CallSyntax | undefined {
    const { tokens } = this;
    const after = (...words: string[]): Syntax[] => (tokens.accept(...words) ? [this.binary(0)] : []);
    switch (name.toLowerCase()) {
      case 'extract':
      case 'timestampadd':
      case 'timestampdiff':
        return call(name, text(tokens.next().text), ...after('FROM', ','), ...after(','));
      case 'dateadd':
      case 'date_add':
      case 'datediff':
      case 'date_diff': {
        if (!TIME_UNIT.test(tokens.peek().key)) return undefined;
        const args = this.arguments();
        if (args.length !== 3) return call(name, ...args);
        return call(/add/i.test(name) ? 'timestampadd' : 'timestampdiff', text(textOf(args[0])), ...args.slice(1));
      }
      case 'decode': {
        const args = this.arguments();
        return call(args.length > 2 ? 'decode cases' : name, ...args);
      }
      case 'struct':
        return call(name, ...(tokens.at(')') ? [] : tokens.list(() => this.queries.item())));
      case 'position': {
        const sought = this.binary(0);
        return call(tokens.at('IN') ? 'locate' : name, sought, ...after('IN', ','), ...after(','));
      }
      case 'overlay':
        return call(name, this.expression(), ...after('PLACING', ','), ...after('FROM', ','), ...after('FOR', ','));
      case 'rank':
      case 'dense_rank':
      case 'percent_rank':
        // Spark takes arguments here, and ranks by the window's order all the same.
        this.arguments();
        return call(name);
      case 'substring':
      case 'substr': {
        const whole = this.expression();
        return call(tokens.at('FROM') ? 'substring' : name, whole, ...after('FROM', ','), ...after('FOR', ','));
      }
      case 'ltrim':
      case 'rtrim':
        // SQL gives the characters to remove first.
        return call(name, ...this.arguments().toReversed());
      case 'trim': {
        const side = tokens.accept('BOTH', 'LEADING', 'TRAILING');
        const first = tokens.at('FROM') ? [] : [this.expression()];
        return call(
          side === 'LEADING' ? 'ltrim' : side === 'TRAILING' ? 'rtrim' : 'trim',
          ...after('FROM', ','),
          ...first,
        );
      }
      default:
        return undefined;
    }
  }
}

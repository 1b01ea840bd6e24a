import { randomSeed } from '../../engine/random/seeded-random.ts';
import { errors } from '../../messages/en/errors/sql.ts';
import { call, nameOf, STAR, type Syntax, type WindowSyntax } from '../expressions/syntax.ts';
import type { JoinType } from '../plan/plan.ts';
import { checkSetCount, cubeSets, query, rollupSets, type Grouping, type Query } from '../plan/query.ts';
import { ExpressionParser, type Parameters } from './expressions.ts';
import { Tokens } from './tokens.ts';

/** Words that begin the next clause, and so are not taken for an alias without AS. */
const RESERVED = new Set(
  `FROM WHERE GROUP HAVING WINDOW ORDER SORT CLUSTER DISTRIBUTE LIMIT OFFSET UNION INTERSECT EXCEPT MINUS SELECT
  JOIN INNER CROSS LEFT RIGHT FULL SEMI ANTI NATURAL ON USING LATERAL PIVOT UNPIVOT TABLESAMPLE FOR AS`.split(/\s+/),
);
const JOIN_TYPES: Record<string, JoinType> = {
  'LEFT SEMI': 'semi',
  'LEFT ANTI': 'anti',
  SEMI: 'semi',
  ANTI: 'anti',
  INNER: 'inner',
  CROSS: 'cross',
  LEFT: 'left',
  RIGHT: 'right',
  FULL: 'full',
};

export class QueryParser {
  readonly tokens: Tokens;
  private readonly expressions: ExpressionParser;

  constructor(source: string, parameters: Parameters = {}) {
    this.tokens = new Tokens(source);
    this.expressions = new ExpressionParser(this.tokens, parameters, this);
  }

  readonly expression = (): Syntax => this.expressions.expression();

  query(): Query {
    const { tokens } = this;
    return tokens.nested(() => {
      if (!tokens.accept('WITH')) return this.ordered(this.union());
      const isRecursive = Boolean(tokens.accept('RECURSIVE'));
      const tables = tokens.list(() => ({
        name: tokens.name(),
        columns: this.names(),
        query: (tokens.accept('AS'), this.expressions.subquery()),
      }));
      return query('with', { tables, isRecursive }, this.query());
    });
  }

  /** An expression with perhaps an alias. */
  readonly item = (): Syntax => {
    const { tokens } = this;
    const arg = this.expression();
    const names = tokens.accept('AS')
      ? (this.names() ?? [tokens.name()])
      : this.atAlias()
        ? [tokens.name()]
        : undefined;
    return names ? { kind: 'as', arg, names } : arg;
  };

  tableName(): string[] {
    return this.tokens.list(() => this.tokens.name(), '.');
  }

  names(): string[] | undefined {
    const { tokens } = this;
    return tokens.at('(') && !this.expressions.atSubquery() ? tokens.group(() => tokens.name()) : undefined;
  }

  private atAlias(): boolean {
    return this.tokens.atName() && !RESERVED.has(this.tokens.peek().key);
  }

  private union(): Query {
    const intersection = (): Query => this.setOperations(['INTERSECT'], () => this.simpleQuery());
    return this.setOperations(['UNION', 'EXCEPT', 'MINUS'], intersection);
  }

  private setOperations(words: string[], operand: () => Query): Query {
    let left = operand();
    for (let word; (word = this.tokens.accept(...words));) {
      const operator = word === 'UNION' ? 'union' : word === 'INTERSECT' ? 'intersect' : 'except';
      left = query(
        'setOperation',
        { operator, keepsDuplicates: this.tokens.accept('ALL', 'DISTINCT') === 'ALL' },
        left,
        operand(),
      );
    }
    return left;
  }

  private ordered(input: Query): Query {
    const { tokens } = this;
    let node = input;
    if (tokens.at('|>')) tokens.refuse('The pipe operator |>');
    if (tokens.accept('ORDER BY')) {
      node = query('sort', { orders: tokens.list(this.expressions.order), isGlobal: true, isSql: true }, node);
    }
    const spread = tokens.accept('DISTRIBUTE BY', 'CLUSTER BY');
    const keys = spread ? tokens.list(this.expression) : [];
    if (spread) node = query('repartition', { how: 'shuffle', keys }, node);
    const orders = tokens.accept('SORT BY')
      ? tokens.list(this.expressions.order)
      : spread === 'CLUSTER BY'
        ? keys
        : undefined;
    if (orders) node = query('sort', { orders, isGlobal: false, isSql: true }, node);
    const limit = tokens.accept('LIMIT') && !tokens.accept('ALL') ? this.expression() : undefined;
    const offset = tokens.accept('OFFSET') && this.expression();
    return limit || offset ? query('limit', { limit, offset }, node) : node;
  }

  private simpleQuery(): Query {
    const { tokens } = this;
    if (tokens.at('(')) return this.expressions.subquery();
    if (tokens.at('VALUES') || tokens.accept('TABLE')) return this.relation();
    if (tokens.accept('FROM')) {
      const input = this.from();
      return tokens.at('SELECT') ? this.select(input) : query('select', { items: [STAR] }, input);
    }
    return this.select();
  }

  private select(given?: Query): Query {
    const { tokens } = this;
    tokens.expect('SELECT');
    const hints = [];
    while (tokens.accept('/*+')) {
      while (!tokens.accept('*/')) {
        hints.push({ name: tokens.name(), args: tokens.at('(') ? tokens.group(this.expression) : [] });
        tokens.accept(',');
      }
    }
    const isDistinct = tokens.accept('DISTINCT', 'ALL') === 'DISTINCT';
    const items = tokens.list(this.item);
    let input = given ?? (tokens.accept('FROM') ? this.from() : query('values', { rows: [[]] }));
    if (tokens.accept('WHERE')) input = query('filter', { condition: this.expression() }, input);
    const grouping = tokens.accept('GROUP BY') && this.grouping();
    const having = tokens.accept('HAVING') && this.expression();
    const definition = (): [string, WindowSyntax] => [
      tokens.name(),
      (tokens.expect('AS'), this.expressions.windowSpec()),
    ];
    const windows = tokens.accept('WINDOW') && tokens.list(definition);
    const selected = query('select', { items, grouping, having, windows, isSql: true }, input);
    return hints.reduce(
      (node, hint) => query('hint', hint, node),
      isDistinct ? query('distinct', { isSql: true }, selected) : selected,
    );
  }

  /** Each element of the list offers some sets of keys, and the query groups by every combination of them. */
  private grouping(): Grouping {
    const { tokens } = this;
    if (tokens.accept('ALL')) return { keys: 'all' };
    const keys: Syntax[] = [];
    const add = (key: Syntax): number[] =>
      (key.kind === 'call' && key.name === 'row' ? key.args : [key]).map((each) => keys.push(each) - 1);
    let hasSets = false;
    const readSet = (): number[] => (hasSets && tokens.accept('( )') ? [] : add(this.expression()));
    const expand = (word: string, sets: number[][]): number[][] =>
      (word.endsWith('CUBE') ? cubeSets : rollupSets)(sets.length).map((chosen) => chosen.flatMap((at) => sets[at]));
    const element = (): number[][] => {
      hasSets ||= tokens.at('GROUPING SETS');
      if (tokens.accept('GROUPING SETS')) return tokens.nested(() => tokens.group(element).flat());
      return tokens.at('ROLLUP (', 'CUBE (') ? expand(tokens.next().key, tokens.group(readSet)) : [readSet()];
    };
    const elements = tokens.list(element);
    const suffix = tokens.accept('WITH ROLLUP', 'WITH CUBE');
    if (suffix) return { keys, sets: expand(suffix, elements.flat()) };
    if (tokens.at('GROUPING SETS')) return { keys, sets: element() };
    checkSetCount(elements.reduce((count, { length }) => count * length, 1));
    const sets = elements.reduce((sofar, offered) => sofar.flatMap((set) => offered.map((more) => [...set, ...more])));
    return sets.length === 1 && !hasSets ? { keys } : { keys, sets };
  }

  private from(): Query {
    const { tokens } = this;
    let node = this.joins(this.relation());
    for (;;) {
      if (tokens.accept('LATERAL VIEW')) node = this.lateralView(node);
      else if (!tokens.at(', LATERAL (') && tokens.accept(', LATERAL')) node = this.lateralView(node);
      else if (tokens.accept(','))
        node = this.joins(
          query('join', { type: 'inner', isLateral: Boolean(tokens.accept('LATERAL')) }, node, this.relation()),
        );
      else if (tokens.accept('PIVOT')) node = this.aliased(tokens.inParentheses(() => this.pivot(node)));
      else if (tokens.accept('UNPIVOT')) node = this.aliased(this.unpivot(node));
      else return node;
    }
  }

  private joins(first: Query): Query {
    const { tokens } = this;
    for (let left = first; ;) {
      const isNatural = tokens.accept('NATURAL');
      const word = tokens.accept(...Object.keys(JOIN_TYPES));
      if (!isNatural && !word && !tokens.at('JOIN')) return left;
      tokens.expect('OUTER JOIN', 'JOIN');
      const isLateral = Boolean(tokens.accept('LATERAL'));
      const right = this.relation();
      const on = tokens.accept('ON') && this.expression();
      const using = isNatural ? 'natural' : tokens.accept('USING') && tokens.group(() => tokens.name());
      left = query('join', { type: word ? JOIN_TYPES[word] : 'inner', on, using, isLateral }, left, right);
    }
  }

  private relation(): Query {
    const { tokens } = this;
    const { place } = tokens;

    if (tokens.accept('VALUES')) {
      const cells = (row: Syntax): Syntax[] => (row.kind === 'call' && row.name === 'row' ? row.args : [row]);
      return this.aliased(query('values', { rows: tokens.list(this.expression).map(cells) }));
    }
    if (this.expressions.atSubquery() || tokens.at('( ( SELECT'))
      return this.aliased(this.expressions.subquery(), '__auto_generated_subquery_name');
    if (tokens.at('(')) return this.aliased(tokens.nested(() => tokens.inParentheses(() => this.from())));
    if (tokens.peek(1).key === '(')
      return this.aliased(query('tableFunction', { call: this.expressions.functionCall() }));
    if (RESERVED.has(tokens.peek().key)) tokens.fail(errors.expectedTable());
    return this.aliased(query('table', { parts: this.tableName(), place }));
  }

  private aliased(given: Query, fallback?: string): Query {
    const { tokens } = this;
    const input = tokens.accept('TABLESAMPLE') ? this.sample(given) : given;
    const name = tokens.accept('AS') || this.atAlias() ? tokens.name() : undefined;
    return (name ?? fallback)
      ? query('alias', { name: name ?? fallback, columns: name ? this.names() : undefined }, input)
      : input;
  }

  private sample(input: Query): Query {
    const { tokens } = this;
    const number = (): number => Number(tokens.take('number'));
    tokens.expect('(');
    if (tokens.peek(1).key === 'ROWS')
      return query('limit', { limit: [this.expression(), tokens.expect('ROWS )')][0] as Syntax }, input);
    const upper = number() / 100;
    tokens.expect('PERCENT )');
    const seed = tokens.accept('REPEATABLE') ? tokens.inParentheses(number) : randomSeed();
    return query('sample', { lower: 0, upper, withReplacement: false, seed }, input);
  }

  private lateralView(input: Query): Query {
    const { tokens } = this;
    const isOuter = Boolean(tokens.accept('OUTER'));
    const call = this.expressions.functionCall();
    const name = this.atAlias() || (tokens.peek(2).key === '(' && tokens.accept('AS')) ? tokens.name() : undefined;
    const columns = this.names() ?? (tokens.accept('AS') || this.atAlias() ? tokens.list(() => tokens.name()) : []);
    return query('lateralView', { call, isOuter, name, columns }, input);
  }

  private pivot(input: Query): Query {
    const { tokens } = this;
    const aggregates = tokens.list(this.item);
    tokens.expect('FOR');
    const column = tokens.at('(') ? call('row', ...tokens.group(this.expression)) : nameOf(...this.tableName());
    tokens.expect('IN');
    return query('pivot', { aggregates, column, values: tokens.group(this.item) }, input);
  }

  private unpivot(input: Query): Query {
    const { tokens } = this;
    const keepsNulls = tokens.accept('INCLUDE NULLS', 'EXCLUDE NULLS') === 'INCLUDE NULLS';
    return tokens.inParentheses(() => {
      const [valueColumn, , nameColumn] = [tokens.name(), tokens.expect('FOR'), tokens.name(), tokens.expect('IN')];
      return query('unpivot', { values: tokens.group(this.item), nameColumn, valueColumn, keepsNulls }, input);
    });
  }
}

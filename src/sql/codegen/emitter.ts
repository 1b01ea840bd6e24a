// Writes expressions as JavaScript. No name from a query appears in the code, and a literal appears only as a
// finite number, a boolean or a JSON string, so nothing that a user types can become code.
import { AnalysisException } from '../errors.ts';
import type { Attribute, Expr, FunctionCall, Literal } from '../expressions/expression.ts';
import { typesOf } from '../functions/declaration.ts';
import { declarationOf } from '../functions/registry.ts';
import { isIntegral, type DataType } from '../types/data-type.ts';
import { casterOf, isFreeCast } from '../values/cast.ts';

/** Generated code, and the values that it refers to. */
export interface Program<Compiled> {
  text: string;
  /** Some functions keep state for a partition, so each task instantiates the program anew. */
  instantiate(partition: number): Compiled;
}

type Helper = (partition: number) => unknown;
type Factory = (...helpers: unknown[]) => unknown;

const OPERATOR_NAMES: Record<string, string> = {
  '+': 'add',
  '-': 'subtract',
  '*': 'multiply',
  '/': 'divide',
  '%': 'remainder',
};
/** The casts of an integer that cannot fail, and so need no helper. */
const OF_INTEGERS: Partial<Record<DataType['kind'], (value: string) => string>> = {
  double: (value) => `Number(${value})`,
  string: (value) => `('' + ${value})`,
};
const MOST_REMEMBERED = 500;
/** The same text gives the same function, so that it stays optimised from one task to the next. */
const factories = new Map<string, Factory>();

const misplaced = (subject: string): AnalysisException =>
  new AnalysisException('UNSUPPORTED_EXPR_FOR_OPERATOR', `${subject} cannot be used here.`);

/** Collects what one loop over a batch's rows needs. */
export class Emitter {
  private readonly helpers = new Map<string, Helper>();
  private readonly columns = new Set<number>();
  private readonly temporaries: string[] = [];
  private readonly parameters = new Map<number, string>();

  constructor(private readonly input: readonly Attribute[]) {}

  /** JavaScript for the value of an expression at `row`. */
  code(expr: Expr): string {
    switch (expr.kind) {
      case 'literal':
        return this.literal(expr);
      case 'attribute':
        return this.parameters.get(expr.id) ?? this.cell(ordinalOf(expr, this.input));
      case 'alias':
        return this.code(expr.args[0]);
      case 'cast': {
        const [{ type: from }] = expr.args;
        if (isFreeCast(from, expr.type)) return this.code(expr.args[0]);
        const plain = isIntegral(from) ? OF_INTEGERS[expr.type.kind] : undefined;
        if (plain) return this.unlessNull(expr.args, ([value]) => plain(value));
        const cast = this.helper(`to_${expr.type.kind}`, () => casterOf(from, expr.type, expr.mode, expr.timeZone));
        return this.unlessNull(expr.args, ([value]) => `${cast}(${value})`);
      }
      case 'function':
        return this.call(expr);
      case 'udf':
        return `${this.helper('udf', () => expr.udf.perRow?.(typesOf(expr.args)))}(${expr.args.map((arg) => this.code(arg)).join(', ')})`;
      case 'lambda': {
        const [body, ...parameters] = expr.args as [Expr, ...Attribute[]];
        for (const { id } of parameters)
          if (!this.parameters.has(id)) this.parameters.set(id, `p${this.parameters.size}`);
        return `((${parameters.map(({ id }) => this.parameters.get(id)).join(', ')}) => ${this.code(body)})`;
      }
      default:
        throw misplaced(`An expression of the kind "${expr.kind}"`);
    }
  }

  /** Gives the name by which the code can use a value. */
  helper(hint: string, make: Helper): string {
    const name = `${OPERATOR_NAMES[hint] ?? (/^\w+$/.test(hint) ? hint : 'operator')}_${this.helpers.size}`;
    this.helpers.set(name, make);
    return name;
  }

  /** Evaluates the arguments in order, and uses them only if none is NULL. */
  unlessNull(args: readonly Expr[], apply: (values: string[]) => string): string {
    const tests: string[] = [];
    const values = args.map((arg) => {
      const code = this.code(arg);
      if (arg.kind === 'lambda' || (arg.kind === 'literal' && arg.value !== null)) return code;
      const name = this.temporary();
      tests.push(`(${name} = ${code}) === null`);
      return name;
    });
    return tests.length === 0 ? apply(values) : `(${tests.join(' || ')} ? null : ${apply(values)})`;
  }

  /** A function of a batch and of `parameters`, which runs the statements for each row. */
  loop<Compiled>(parameters: string[], statements: string[], result = ''): Program<Compiled> {
    const text = [
      `(${['batch', ...parameters].join(', ')}) => {`,
      ...[...this.columns].map((ordinal) => `  const column${ordinal} = batch.column(${ordinal});`),
      '  for (let row = 0; row < batch.length; row++) {',
      ...(this.temporaries.length > 0 ? [`    let ${this.temporaries.join(', ')};`] : []),
      ...statements.map((statement) => `    ${statement}`),
      '  }',
      ...(result ? [`  return ${result};`] : []),
      '}',
    ].join('\n');
    return {
      text,
      instantiate: (partition) =>
        this.factory(text)(...[...this.helpers.values()].map((make) => make(partition))) as Compiled,
    };
  }

  private factory(text: string): Factory {
    const names = [...this.helpers.keys()];
    const key = `${names}\n${text}`;
    if (factories.size > MOST_REMEMBERED) factories.clear();
    if (!factories.has(key)) factories.set(key, new Function(...names, `'use strict'; return ${text};`) as Factory);
    return factories.get(key) as Factory;
  }

  private cell(ordinal: number): string {
    this.columns.add(ordinal);
    return `column${ordinal}[row]`;
  }

  private readonly temporary = (): string => this.temporaries[this.temporaries.push(`t${this.temporaries.length}`) - 1];

  private literal({ value }: Literal): string {
    if (value === null || typeof value === 'boolean' || typeof value === 'string') return JSON.stringify(value);
    if (typeof value === 'number' && Number.isFinite(value) && !Object.is(value, -0))
      return value < 0 ? `(${value})` : `${value}`;
    return this.helper('constant', () => value);
  }

  private call(expr: FunctionCall): string {
    const { emit, run, prepare, acceptsNull } = declarationOf(expr);
    if (!emit && !run && !prepare) throw misplaced(`The function ${expr.name}`);
    const apply = (values: string[]): string => {
      const prepared = (): string =>
        `${this.helper(expr.name, (partition) => run ?? prepare?.(expr, partition))}(${values.join(', ')})`;
      return emit?.(values, expr, this.temporary, prepared) ?? prepared();
    };
    return acceptsNull ? apply(expr.args.map((arg) => this.code(arg))) : this.unlessNull(expr.args, apply);
  }
}

export function ordinalOf(column: Attribute, input: readonly Attribute[]): number {
  const ordinal = input.findIndex(({ id }) => id === column.id);
  if (ordinal < 0) throw misplaced(`The column "${column.name}"`);
  return ordinal;
}

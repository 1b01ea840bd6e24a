// Writes expressions as JavaScript. No name from a query appears in the code, and a literal appears only as a
// boolean or a JSON string, so nothing that a user types can become code.
import { Vector } from '../columns/vector.ts';
import { AnalysisException } from '../errors.ts';
import type { Attribute, Expr, FunctionCall, Literal } from '../expressions/expression.ts';
import { typesOf, type VectorRun } from '../functions/declaration.ts';
import { declarationOf } from '../functions/registry.ts';
import { casterOf, isFreeCast } from '../values/cast.ts';
import type { Value } from '../values/value.ts';
import { inlineCast } from './inline-casts.ts';

type Helper = (partition: number) => unknown;

const OPERATOR_NAMES: Record<string, string> = {
  '+': 'add',
  '-': 'subtract',
  '*': 'multiply',
  '/': 'divide',
  '%': 'remainder',
};

const misplaced = (subject: string): AnalysisException =>
  new AnalysisException('UNSUPPORTED_EXPR_FOR_OPERATOR', `${subject} cannot be used here.`);

const rowByRow =
  (run: VectorRun) =>
  (...values: Value[]): Value =>
    run(
      values.map((value) => new Vector([value])),
      1,
    ).at(0);

/** Collects what one loop over a batch's rows needs. */
export class Emitter {
  readonly helpers = new Map<string, Helper>();
  /** The columns that the code reads. It calls the first `column0`, and its mask `isNull0`. */
  readonly ordinals: number[] = [];
  readonly temporaries: string[] = [];
  /** Numbers are handed to the code, so that loops which differ only in them are compiled once. This spells them out. */
  readonly numbers: string[] = [];
  private readonly parameters = new Map<number, string>();

  /** The `masked` columns hold a number where they are NULL, and have a mask that tells so. */
  constructor(
    private readonly input: readonly Attribute[],
    readonly masked: readonly number[],
  ) {}

  /** JavaScript for the value of an expression at `row`. */
  code(expr: Expr): string {
    switch (expr.kind) {
      case 'literal':
        return this.literal(expr);
      case 'attribute': {
        const [value, isNull] = this.cell(expr);
        return isNull ? `(${isNull} ? null : ${value})` : value;
      }
      case 'alias':
        return this.code(expr.args[0]);
      case 'cast': {
        const [{ type: from }] = expr.args;
        if (isFreeCast(from, expr.type)) return this.code(expr.args[0]);
        const cast = (): string =>
          this.helper(`to_${expr.type.kind}`, () => casterOf(from, expr.type, expr.mode, expr.timeZone));
        return this.unlessNull(expr.args, ([value]) => inlineCast(from, expr.type, value, () => `${cast()}(${value})`));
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
      const [code, isNull] = arg.kind === 'attribute' ? this.cell(arg) : [this.code(arg)];
      if (arg.kind === 'lambda' || (arg.kind === 'literal' && arg.value !== null)) return code;
      const name = this.temporary();
      tests.push(isNull ? `(${name} = ${code}, ${isNull})` : `(${name} = ${code}) === null`);
      return name;
    });
    return tests.length === 0 ? apply(values) : `(${tests.join(' || ')} ? null : ${apply(values)})`;
  }

  readonly temporary = (): string => this.temporaries[this.temporaries.push(`t${this.temporaries.length}`) - 1];

  private cell(column: Attribute): [value: string, isNull?: string] {
    const parameter = this.parameters.get(column.id);
    if (parameter) return [parameter];
    const ordinal = ordinalOf(column, this.input);
    if (!this.ordinals.includes(ordinal)) this.ordinals.push(ordinal);
    const at = this.ordinals.indexOf(ordinal);
    return [`column${at}[row]`, this.masked.includes(ordinal) ? `isNull${at}[row] !== 0` : undefined];
  }

  private literal({ value }: Literal): string {
    if (value === null || typeof value === 'boolean' || typeof value === 'string') return JSON.stringify(value);
    if (typeof value !== 'number') return this.helper('constant', () => value);
    const name = this.helper('number', () => value);
    this.numbers.push(`const ${name} = ${value};`);
    return name;
  }

  private call(expr: FunctionCall): string {
    const { emit, run, prepare, onVectors, acceptsNull } = declarationOf(expr);
    if (!emit && !run && !prepare && !onVectors) throw misplaced(`The function ${expr.name}`);
    const apply = (values: string[]): string => {
      const prepared = (): string =>
        `${this.helper(expr.name, (partition) => run ?? prepare?.(expr, partition) ?? rowByRow(onVectors?.(expr) as VectorRun))}(${values.join(', ')})`;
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

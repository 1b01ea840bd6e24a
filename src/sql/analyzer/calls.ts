// Checks a call against its declaration, and casts its arguments.
import { errors } from '../../messages/en/errors/sql.ts';
import { evaluateIfConstant, isClock } from '../codegen/evaluate.ts';
import { AnalysisException } from '../errors.ts';
import { typedCall } from '../expressions/build.ts';
import { callText, textOf } from '../expressions/expression-text.ts';
import { literal, newAttribute, type Expr } from '../expressions/expression.ts';
import type { CallSyntax, Syntax } from '../expressions/syntax.ts';
import { contains, referencesOf, replaceIn, sameExpr } from '../expressions/traverse.ts';
import { mismatch, typeList, type Accepted, type Declaration } from '../functions/declaration.ts';
import { checkOrderable } from '../functions/predicates.ts';
import { parametersOf } from '../functions/signature.ts';
import type { Semantics } from '../settings.ts';
import { canCast, castMayGiveNull, castsImplicitly } from '../types/coercion.ts';
import {
  arrayOf,
  BOOLEAN,
  DOUBLE,
  INT,
  isDatetime,
  isIntegral,
  isNested,
  isNumeric,
  LONG,
  mapOf,
  sameType,
  STRING,
  VOID,
  type DataType,
} from '../types/data-type.ts';
import { sqlName } from '../types/type-text.ts';
import { isFreeCast, type CastMode } from '../values/cast.ts';
import { specialTime } from '../values/datetime-text.ts';
import { formatterOf } from '../values/format.ts';
import { TimeZone } from '../values/time-zone.ts';

/** A constant such as 'today' that is cast to a date or time stands for one. */
function withSpecialTime(arg: Expr, type: DataType, { timeZone }: Semantics): Expr {
  if (arg.kind !== 'literal' || typeof arg.value !== 'string' || !isDatetime(type)) return arg;
  const text = specialTime(arg.value, type.kind === 'timestamp', TimeZone.of(timeZone));
  return text ? { ...arg, value: text, label: textOf(arg) } : arg;
}

export function castNode(arg: Expr, type: DataType, semantics: Semantics, isTry = false): Expr {
  const mode: CastMode = isTry ? 'try' : semantics.ansi ? 'ansi' : 'legacy';
  if (!canCast(arg.type, type, mode !== 'legacy')) {
    const message = `Cannot resolve "${textOf(arg)}": cannot cast ${typeList([arg.type])} to ${typeList([type])}.`;
    throw mismatch('CAST_WITHOUT_SUGGESTION', message);
  }
  const nullable =
    arg.nullable ||
    (isTry && (type.kind !== 'string' || isNested(arg.type)) && !isFreeCast(arg.type, type)) ||
    castMayGiveNull(arg.type, type);
  return {
    kind: 'cast',
    args: [withSpecialTime(arg, type, semantics)],
    type,
    nullable,
    mode,
    timeZone: semantics.timeZone,
  };
}

/** The value of a constant such as `DATE '2024-03-01'`, given as a cast. */
export function typedLiteral(cast: Expr, { timeZone }: Semantics): Expr {
  const { type, args } = cast;
  const value = evaluateIfConstant(cast)?.value ?? null;
  if (value === null)
    throw new AnalysisException('INVALID_TYPED_LITERAL', `'${textOf(args[0])}' is not a ${sqlName(type)}.`);
  return { ...literal(value, type), label: `${sqlName(type)} '${formatterOf(type, timeZone, 'cast')(value)}'` };
}

/** A constant expression as a literal that reads as the expression did; anything else as it is. */
export function folded(expr: Expr): Expr {
  const result = expr.kind === 'literal' || contains(expr, isClock) ? undefined : evaluateIfConstant(expr);
  return result ? { ...result, nullable: expr.nullable || result.nullable, label: textOf(expr) } : expr;
}

/** A cast that the user did not write. */
export function castTo(arg: Expr, type: DataType, semantics: Semantics): Expr {
  if (sameType(arg.type, type)) return arg;
  const cast = castNode(arg, type, semantics);
  const result = arg.kind === 'literal' ? folded(cast) : cast;
  return result.kind === 'literal' ? { ...result, foldedFrom: cast } : result;
}

function typeFor({ type }: Expr, accepted: Accepted): DataType | null {
  const isUntyped = type.kind === 'string' || type.kind === 'void';
  switch (accepted) {
    case 'any':
      return type;
    case 'orderable':
      return checkOrderable(type);
    case 'numeric':
      return isNumeric(type) ? type : isUntyped ? DOUBLE : null;
    case 'integral':
      return isIntegral(type) ? type : type.kind === 'void' ? INT : isUntyped ? LONG : null;
    case 'array':
    case 'map':
    case 'struct':
      if (type.kind === 'void' && accepted !== 'struct')
        return accepted === 'array' ? arrayOf(VOID) : mapOf(VOID, VOID);
      return type.kind === accepted ? type : null;
    default:
      return castsImplicitly(type, accepted) ? accepted : null;
  }
}

export function coerceArguments(args: Expr[], takes: Declaration['takes'], semantics: Semantics): Expr[] {
  const wanted = typeof takes === 'function' ? takes(args, semantics) : (takes ?? []);
  return args.map((arg, at) => {
    const accepted = arg.kind === 'lambda' ? 'any' : (wanted[at] ?? wanted.at(-1) ?? 'any');
    const type = typeFor(arg, accepted);
    if (type) return castTo(arg, type, semantics);
    const required = typeof accepted === 'string' ? accepted.toUpperCase() : sqlName(accepted);
    const message = `Parameter ${at + 1} requires the "${required}" type, however "${textOf(arg)}" has the type ${typeList([arg.type])}.`;
    throw mismatch('UNEXPECTED_INPUT_TYPE', message);
  });
}

/** Checks the number of arguments, and gives the defaults of those left out. */
export function defaultArguments(name: string, { signature }: Declaration, given: number): Expr[] {
  const parameters = parametersOf(signature);
  const least = parameters.filter(({ isOptional }) => !isOptional).length;
  const most = parameters.at(-1)?.isRest ? Infinity : parameters.length;
  if (given < least || given > most) {
    const wanted = least === most ? least : most === Infinity ? `at least ${least}` : `${least} to ${most}`;
    const message = `The \`${name}\` requires ${wanted} parameters but the actual number is ${given}.`;
    throw new AnalysisException('WRONG_NUM_ARGS.WITHOUT_SUGGESTION', message);
  }
  const rest = parameters.slice(given);
  const end = rest.findIndex(({ fallback }) => fallback === undefined);
  return rest.slice(0, end < 0 ? undefined : end).map(({ fallback: value }) => {
    if (typeof value === 'number') return literal(value, Number.isInteger(value) ? INT : DOUBLE);
    return literal(value, value === null ? VOID : typeof value === 'string' ? STRING : BOOLEAN);
  });
}

/** The arguments of a call, with those that are given by name in their places. */
export function inPlace({ name, args, named }: CallSyntax, declaration: Declaration): Syntax[] {
  if (!named) return args;
  const names = declaration.sqlParameters?.split(' ');
  if (!names) throw new AnalysisException('NAMED_PARAMETERS_NOT_SUPPORTED', errors.onlyByPosition(name));
  const placed = [...args];
  for (const [given, value] of named) {
    const at = names.indexOf(given);
    if (at < 0 || placed[at])
      throw new AnalysisException(
        'UNRECOGNIZED_PARAMETER_NAME',
        `\`${name}\` takes each of ${names.join(', ')} once, and not \`${given}\` here.`,
      );
    placed[at] = value;
  }
  return Array.from(placed, (arg, at) => arg ?? defaultArguments(name, declaration, at)[0]);
}

/** A lambda's types come from the arguments before it. It is the last that is required, or comes after those. */
export const firstLambdaAt = ({ signature }: Declaration): number =>
  Math.max(1, parametersOf(signature).filter(({ isOptional }) => !isOptional).length - 1);

/** Where a rewrite has repeated an argument such as `rand()`, has all its uses share one value. */
export function evaluatingOnce(expr: Expr, arg: Expr): Expr {
  const parameter = newAttribute('value', arg.type, arg.nullable);
  const body = replaceIn(expr, (node) => (sameExpr(node, arg) ? parameter : undefined));
  const uses = referencesOf([body]).filter(({ id }) => id === parameter.id);
  if (uses.length < 2 || contains(body, ({ kind }) => kind === 'aggregate')) return expr;
  const lambda: Expr = { kind: 'lambda', args: [body, parameter], type: expr.type, nullable: false };
  return typedCall('with value', expr.type, [arg, lambda], expr.nullable);
}

/** Names the call in a type error that came from within it. */
export function explaining<Result>(name: string, args: Expr[], check: () => Result): Result {
  try {
    return check();
  } catch (error) {
    const isBare =
      error instanceof AnalysisException && /^\[DATATYPE_MISMATCH\S* (?!Cannot resolve)/.test(error.message);
    if (!isBare) throw error;
    const call = callText(
      name,
      args.map((arg) => textOf(arg)),
    );
    const cause = error.message.slice(error.condition.length + 3);
    throw new AnalysisException(error.condition, `Cannot resolve "${call}" due to data type mismatch: ${cause}`);
  }
}

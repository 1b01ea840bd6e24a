// The implicit values that the compiler makes itself, from a type: class tags, and the encoders of Datasets.
import { classOf } from './members.ts';
import { isTop, primitiveIn, standard, zeroOf } from './standard.ts';
import { local } from './symbols.ts';
import { quoted, template, readOf, type Expr, type Template } from './typed.ts';
import { argumentsOf, isTuple, nameOf, substitute, typeText, UNKNOWN, type ClassType, type Type } from './types.ts';

const SQL = 'scala/sql';

/** The classes of the library that are one column each. `leafEncoder` in spark/sql/encoders.ts knows them by these names. */
const LEAVES = new Set(
  `Boolean Byte Short Int Long Float Double String Null Integer java.lang.Long java.lang.Double java.lang.Float
  java.lang.Boolean scala.math.BigDecimal scala.math.BigInt java.sql.Date
  java.sql.Timestamp java.time.LocalDate java.time.LocalDateTime org.apache.spark.sql.Row org.apache.spark.ml.linalg.Vector`.split(
    /\s+/,
  ),
);
const CONTAINERS: [className: string, encoder: string][] = [
  ['scala.Option', 'optionEncoder('],
  ['scala.Array', "seqEncoder('Array', "],
  ['scala.collection.immutable.List', "seqEncoder('List', "],
  ['scala.collection.immutable.Vector', "seqEncoder('Vector', "],
  ['scala.collection.Seq', "seqEncoder('List', "],
  ['scala.collection.Set', "seqEncoder('Set', "],
  ['scala.collection.Map', 'mapEncoder('],
];

const holes = (count: number): string => Array.from({ length: count }, (_, at) => `$${at}`).join(', ');

/** A function that makes an instance from its fields. */
function constructorFunction(type: ClassType, at: number): Expr {
  const [constructor] = type.symbol.declared('this');
  const params = type.symbol.fields.map((field) => local(field.name, field.type()));
  return {
    kind: 'lambda',
    at,
    type: UNKNOWN,
    params,
    body: { kind: 'use', at, type, symbol: constructor, args: params.map((param) => readOf(param, at)) },
  };
}

function encoderOf(type: Type, at: number, open: Type[] = []): Template | undefined {
  if (type.kind !== 'class' || open.some((each) => typeText(each) === typeText(type))) return undefined;
  const build = (parts: Type[], code: (encoders: string) => string, ...more: Expr[]): Template | undefined => {
    const encoders = parts.map((part) => encoderOf(part, at, [...open, type]));
    if (encoders.includes(undefined)) return undefined;
    const encoderType = standard('org.apache.spark.sql.Encoder', type);
    return { ...template(code(holes(parts.length)), encoderType, at, ...(encoders as Expr[]), ...more), module: SQL };
  };
  const { symbol, args } = type;
  const leaf = symbol.linearization().find((each) => each.origin && LEAVES.has(nameOf({ ...type, symbol: each })));
  if (leaf) return build([], () => `@leafEncoder('${primitiveIn(type) ? nameOf(type) : leaf.name}')`);
  if (isTuple(type)) return build(args, (encoders) => `@tupleEncoder([${encoders}])`);
  const container = CONTAINERS.find(([name]) => symbol.extends(name));
  if (container)
    return build(args.length > 0 ? args : [standard('Null')], (encoders) => `@${container[1]}${encoders})`);
  if (!symbol.modifiers.has('case') || symbol.instance) return undefined;
  const { fields } = symbol;
  const names = fields.map(({ name }) => quoted(name));
  return build(
    fields.map((field) => substitute(field.type(), symbol.typeParams, args)),
    (encoders) => `@productEncoder([${names}], [${encoders}], $${fields.length})`,
    constructorFunction(type, at),
  );
}

export function synthesize(type: Type, at: number): Expr | undefined {
  const [subject] = argumentsOf(type);
  if (nameOf(type) === 'org.apache.spark.sql.Encoder') return encoderOf(subject, at);
  // A UDF's parameter of no particular type takes the column's values as a Row gives them.
  if (nameOf(type) === 'org.apache.spark.sql.ArgumentEncoder')
    return encoderOf(isTop(subject) ? standard('org.apache.spark.sql.Row') : subject, at);
  if (nameOf(type) !== 'scala.reflect.ClassTag' || subject.kind === 'param') return undefined;
  return template(`({ zero: ${zeroOf(subject)}, name: ${quoted(classOf(subject)?.symbol.name ?? 'Any')} })`, type, at);
}

// Declarations that differ only in a number or a name: tuples, functions, their UDFs, and exceptions.
import { EXCEPTION_CLASSES } from '../library/exception-classes.ts';

const upTo = (count: number): number[] => Array.from({ length: count }, (_, at) => at + 1);
const listOf = (count: number, item: (n: number) => string): string => upTo(count).map(item).join(', ');

function tuple(size: number): string {
  const params = listOf(size, (n) => `_${n}: T${n}`);
  const orderings = listOf(size, (n) => `o${n}: Ordering[T${n}]`);
  const types = listOf(size, (n) => `T${n}`);
  return `package scala
class Tuple${size}[${listOf(size, (n) => `+T${n}`)}](${params}) extends Product with Serializable := [$*]
  is := #isTuple($0, ${size})
${upTo(size)
  .map((n) => `  _${n}: T${n} := $0[${n - 1}]`)
  .join('\n')}
${size === 2 ? '  swap: (T2, T1) := $0.toReversed()' : ''}
object Tuple${size}
  apply[${types}](${params}): Tuple${size}[${types}] := [$*]
${size > 1 && size < 10 ? `package scala.math\nobject Ordering\n  implicit Tuple${size}[${types}](implicit ${orderings}): Ordering[(${types})] := #tupleOrdering([$*])` : ''}`;
}

function fn(arity: number): string {
  const inputs = listOf(arity, (n) => `T${n}`);
  const names = listOf(arity, (n) => `x${n}`);
  const encoders = [...upTo(arity).map((n) => `e${n}: ArgumentEncoder[T${n}]`), 'result: Encoder[R]'].join(', ');
  const signature = `[${['R', ...upTo(arity).map((n) => `T${n}`)].join(', ')}]`;
  const udfs = `native scala/sql
package org.apache.spark.sql
object functions
  udf${signature}(f: (${inputs}) => R)(implicit ${encoders}): expressions.UserDefinedFunction := @udf($*)
class UDFRegistration
  register${signature}(name: String, f: (${inputs}) => R)(implicit ${encoders}): expressions.UserDefinedFunction := @register($0, $1, @udf(${upTo(
    arity + 2,
  )
    .map((n) => `$${n + 1}`)
    .join(', ')}))
module scala`;
  return `package scala
trait Function${arity}[${[...upTo(arity).map((n) => `-T${n}`), '+R'].join(', ')}]
  is := (typeof $0 === 'function')
  apply(${listOf(arity, (n) => `v${n}: T${n}`)}): R := (0, $0)($*)
${arity === 1 ? '  stores andThen[A](g: R => A): T1 => A := ((f, g) => (x) => #after(f(x), g))($0, $1)\n  stores compose[A](g: A => T1): A => R := ((f, g) => (x) => #after(g(x), f))($0, $1)' : ''}
${arity > 1 ? `  tupled: ((${inputs})) => R := ((f) => (items) => f(...items))($0)` : ''}
${
  arity > 1
    ? `  curried: ${upTo(arity)
        .map((n) => `T${n} => `)
        .join('')}R := ((f) => ${upTo(arity)
        .map((n) => `(x${n}) => `)
        .join('')}f(${names}))($0)`
    : ''
}
${arity <= 10 ? udfs : ''}`;
}

function exception({ fullName, name, parent }: (typeof EXCEPTION_CLASSES)[number]): string {
  const inherited = EXCEPTION_CLASSES.find((each) => each.name === parent)?.fullName ?? 'Throwable';
  return `package ${fullName.slice(0, -name.length - 1)}
open class ${name}(message: String = _, cause: Throwable = _) extends ${inherited} := new #${name}().init($*)
  this(cause: Throwable) := new #${name}().init($*)
  is := ($0 instanceof #${name})`;
}

/** A definition by pattern holds its names in a tuple, with two items to spare. */
const WIDEST_TUPLE = 24;

export const families = (): string =>
  [
    'import org.apache.spark.sql',
    ...upTo(WIDEST_TUPLE).map(tuple),
    ...[0, ...upTo(22)].map(fn),
    ...EXCEPTION_CLASSES.map(exception),
  ].join('\n');

// Random Scala expressions that are well typed. They are run against real Scala, and broken up to fuzz the compiler.
import { seededRandom } from '../engine/random/seeded-random.ts';

/** For each type its literals, and then its forms, in which `<T>` stands for an expression of the type T. */
const GRAMMAR: Record<string, [literals: string, forms: string]> = {
  Int: [
    '0 ; 1 ; 2 ; 3 ; 7 ; -5 ; 100 ; 65537 ; Int.MaxValue ; Int.MinValue',
    `<Int> + <Int> ; <Int> - <Int> ; <Int> * <Int> ; <Int> / Seq(<Int>).head ; <Int> % Seq(<Int>).head ; <Int> << <Int> ; <Int> >>> <Int> ; <Int> ^ <Int> ; -<Int> ;
    <Int>.abs ; <Int> max <Int> ; <Long>.toInt ; <Double>.toInt ; <Float>.round ; <Char> + <Int> ; <Char> - <Char> ; <Int>.toByte + 0 ; <String>.length ;
    <String>.hashCode ; <Long>.hashCode ; <Double>.hashCode ; <Ints>.sum ; <Ints>.product ; <Ints>.size ; <Ints>.hashCode ; <Pair>.hashCode ; <Pair>._2 ;
    <Ints>.foldLeft(<Int>)(_ * 31 + _) ; <Ints>.indexOf(<Int>) ; <Ints>.max ; <Ints>.head ; <Option>.getOrElse[Int](<Int>) ; <Map>.getOrElse[Int](<String>, <Int>) ;
    <Map>.values.sum ; <Set>.size ; <Set>.hashCode ; <String>.compareTo(<String>) ; <String>.indexOf(<String>) ; <String>.toInt ; Math.floorMod(<Int>, <Int>) ;
    if (<Boolean>) <Int> else <Int> ; <Ints> match { case a :: b :: _ => a - b case List(a) => a case _ => <Int> } ; { var n = <Int>; n *= <Int>; n }`,
  ],
  Long: [
    '0L ; 1L ; -3L ; 4294967296L ; 9007199254740993L ; Long.MaxValue ; Long.MinValue',
    `<Long> + <Long> ; <Long> - <Int> ; <Long> * <Long> ; <Int> * <Long> ; <Long> / Seq(<Long>).head ; <Long> % Seq(<Int>).head ; <Long> << <Int> ; <Long> >> <Int> ;
    <Long> >>> <Int> ; <Long> & <Long> ; ~<Long> ; <Long>.abs ; <Int>.toLong ; <Double>.toLong ; <Double>.round ; math.max(<Long>, <Int>) ; <Ints>.map(_.toLong).product`,
  ],
  Double: [
    '0.0 ; 1.0 ; -2.5 ; 0.1 ; 3.0 ; 1e7 ; 1e-4 ; 12345.678 ; 1e300',
    `<Double> + <Double> ; <Double> - <Int> ; <Double> * <Long> ; <Int> / <Double> ; <Double> % <Double> ; -<Double> ; <Int>.toDouble ; <Long>.toDouble ;
    <Float>.toDouble ; math.sqrt(<Double>) ; math.floor(<Double>) ; math.rint(<Double>) ; <Double> min <Double> ; <Doubles>.sum ; if (<Boolean>) <Int> else <Double>`,
  ],
  Float: [
    '0.5f ; 1.1f ; 3f ; -7.25f',
    '<Float> + <Float> ; <Float> * <Int> ; <Float> / <Float> ; <Int>.toFloat ; <Double>.toFloat',
  ],
  Char: [
    "'a' ; 'Z' ; '7' ; ' '",
    "<Char>.toUpper ; <String>.head ; <String>.charAt(<Int>) ; ('a' + <Int>.abs % 26).toChar",
  ],
  Boolean: [
    'true ; false',
    `<Int> < <Long> ; <Double> >= <Int> ; <Int> == <Double> ; <String> == <String> ; <String> < <String> ; <Boolean> && <Boolean> ; !<Boolean> ; <Ints> == <Ints> ;
    <Pair> == <Pair> ; <Char>.isLetter ; <Ints>.contains(<Int>) ; <Set>.subsetOf(<Set>) ; <Map> == <Map> ; <String>.matches("[a-z ]+") ; <Option>.exists(_ > 1)`,
  ],
  String: [
    '"" ; "a" ; "12" ; "to be or not" ; " Spark, RDD " ; "a,b,,c,"',
    `<String> + <Double> ; <Int> + <String> ; <String> + <Char> + <Long> ; <String>.trim ; <String>.reverse ; <String>.take(<Int>) ; <String>.capitalize ;
    <String>.substring(<Int>) ; <String>.replaceAll("[aeiou]", "_") ; <String>.filter(_.isLetter) ; <String>.sorted ; <Strings>.mkString("|") ; <Doubles>.toString ;
    "%5d|%.2f|%s".format(<Int>, <Double>, <Float>) ; <Int>.toBinaryString ; <Pair>.toString ; <String>.map(_.toUpper) ; <Map>.mkString(";")`,
  ],
  Pair: [
    '("a", 1) ; ("b", -2)',
    '(<String>, <Int>) ; <String> -> <Int> ; <Map>.maxBy(_._2) ; <Strings>.zipWithIndex.last',
  ],
  Option: [
    'Option(4) ; Option.empty[Int]',
    '<Ints>.headOption ; <Ints>.find(_ > 2) ; <Map>.get(<String>) ; <Option>.map(_ + <Int>) ; <String>.toIntOption',
  ],
  Ints: [
    'List(3, 1, 2) ; List[Int]() ; List(5, 5, 8, -1, 40, 17, 33) ; (1 to 9 by 2).toList',
    `<Int> :: <Ints> ; <Ints> ++ <Ints> ; <Ints>.map(_ * <Int>) ; <Ints>.filter(_ % 2 == 0) ; <Ints>.sorted ; <Ints>.sortBy(-_) ; <Ints>.distinct ; <Ints>.tail ;
    <Ints>.slice(<Int>, <Int>) ; <Ints>.takeRight(<Int>) ; <Ints>.scanLeft(0)(_ + _) ; <Ints>.diff(<Ints>) ; <Ints>.intersect(<Ints>) ; <Set>.toList ;
    <Ints>.sliding(2).map(_.sum).toList ; <Ints>.grouped(3).map(_.size).toList ; <Strings>.map(_.length) ; <Option>.toList ; <Map>.values.toList ;
    scala.collection.mutable.Set(<Ints>: _*).toList ; for (a <- <Ints> if a > 1; b <- <Option>.toList) yield a + b`,
  ],
  Doubles: [
    'List(1.0, 2.5) ; List(4, 0.5)',
    '<Ints>.map(_ / 2.0) ; <Double> :: <Doubles> ; <Doubles>.map(_ * 2) ; <Doubles>.distinct',
  ],
  Strings: [
    'List("x", "yy", "zzz", "w", "vv", "u")',
    '<String>.split(",").toList ; <String>.split(" +").toList ; <Ints>.map(_.toString) ; <Map>.keys.toList ; <Strings>.sorted',
  ],
  Set: [
    'Set(1, 2) ; Set(9, 4, 7, 1, 100, 33)',
    '<Ints>.toSet[Int] ; <Set> + <Int> ; <Set> - <Int> ; <Set> ++ <Ints> ; <Set> & <Set> ; <Set> diff <Set> ; <Set>.map(_ % 5) ; <Set>.filter(_ > 2)',
  ],
  Map: [
    'Map("a" -> 1) ; Map("k" -> 1, "l" -> 2, "m" -> 3, "n" -> 4, "o" -> 5)',
    `<Strings>.zip(<Ints>).toMap ; <Map> + <Pair> ; <Map> - <String> ; <Map> ++ <Map> ; <Map>.filter(_._2 > 1) ; <Strings>.groupBy(_.take(1)).map(g => (g._1, g._2.size)) ;
    <Map>.view.mapValues(_ + 1).toMap ; scala.collection.mutable.Map(<Strings>.zipWithIndex: _*).toList.take(3).toMap`,
  ],
};

const choicesOf = (text: string): string[] => text.split(/ ;\s+/);

export function randomExpressions(seed: number, count: number): string[] {
  const random = seededRandom(seed);
  const pick = (choices: string[]): string => choices[Math.floor(random() * choices.length)];
  const expression = (type: string, depth: number): string => {
    const [literals, forms] = GRAMMAR[type];
    if (depth === 0 || random() < 0.15) return `(${pick(choicesOf(literals))})`;
    return `(${pick(choicesOf(forms)).replace(/<([A-Z]\w+)>/g, (_, inner: string) => expression(inner, depth - 1))})`;
  };
  return Array.from({ length: count }, () => expression(pick(Object.keys(GRAMMAR)), 3));
}

const PER_METHOD = 25;

/** Prints each expression's value, or the class of what it throws. */
export function programPrinting(expressions: string[]): string {
  const methods = Array.from({ length: Math.ceil(expressions.length / PER_METHOD) }, (_, at) =>
    expressions.slice(at * PER_METHOD, (at + 1) * PER_METHOD),
  );
  return `object Expressions {
  def show(value: => Any): Unit = println(try value catch { case e: Exception => e.getClass.getSimpleName })
${methods.map((lines, at) => `  def part${at}(): Unit = {\n${lines.map((line) => `    show(${line})\n`).join('')}  }\n`).join('')}
  def main(args: Array[String]): Unit = { ${methods.map((_, at) => `part${at}()`).join('; ')} }
}
`;
}

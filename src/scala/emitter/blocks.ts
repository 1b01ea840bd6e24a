// Writes the statements of a block. Classes, objects and lazy values are set up at its start, as Scala allows
// their use before their place.
import { isFractional } from '../typer/standard.ts';
import type { ClassSymbol } from '../typer/symbols.ts';
import type { ClassBody, Definition, Expr, Statement } from '../typer/typed.ts';
import { baseOf, classText, definerName } from './classes.ts';
import { baseName, discarding, withName, type Emitter } from './emitter.ts';
import { methodText } from './methods.ts';
import { objectText, objectVariables } from './objects.ts';

const isClass = (statement: Statement): statement is ClassBody => statement.kind === 'class';
const computerName = ({ symbol }: Definition): string => `compute$${symbol.id}`;

/** The classes and objects of a block, with those inside them. */
const classesIn = (statements: Statement[]): ClassBody[] =>
  statements.filter(isClass).flatMap((node) => [node, ...classesIn(node.statements)]);

function preparations(emitter: Emitter, statements: Statement[]): string {
  const { names, out } = emitter;
  const classes = classesIn(statements);
  const depthOf = (symbol: ClassSymbol): number => symbol.linearization().length;
  const instantiable = classes
    .map(({ symbol }) => symbol)
    .filter(({ isTrait }) => !isTrait)
    .sort((a, b) => depthOf(a) - depthOf(b));
  const lazyValues = [statements, ...classes.flatMap((node) => (node.symbol.instance ? [node.statements] : []))]
    .flat()
    .filter((each): each is Definition => each.kind === 'definition' && each.symbol.is('lazy'));
  return [
    ...instantiable.map(
      (symbol) =>
        `const ${baseName(symbol)} = ${baseOf(emitter, symbol)}, ${names.of(symbol)} = (0, ${definerName(symbol)}(${baseName(symbol)}));`,
    ),
    ...instantiable.filter(({ instance }) => instance).map((symbol) => objectVariables(emitter, symbol)),
    ...lazyValues.map((each) => `const ${names.of(each.symbol)} = new ${out.helper('Lazy')}(${computerName(each)});`),
  ].join('');
}

function variable(emitter: Emitter, { symbol, body }: Definition): string {
  const name = emitter.names.of(symbol);
  const isBare = isFractional(symbol.type()) && (symbol.kind === 'var' || body.kind === 'arithmetic');
  if (isBare) emitter.bare.add(symbol);
  const write = isBare ? emitter.number : (value: Expr) => withName(emitter, symbol, emitter.value(value));
  if (!['block', 'match', 'try', 'if'].includes(body.kind))
    return `${symbol.kind === 'var' ? 'let' : 'const'} ${name} = ${write(body)};`;
  return `let ${name};${emitter.statement(body, { take: (value) => `${name} = ${write(value)};` })}`;
}

function statementText(emitter: Emitter, statement: Statement): string {
  const mark = emitter.out.mark(statement.kind === 'definition' || statement.kind === 'class' ? statement.at : 0);
  if (statement.kind === 'class') {
    if (statement.symbol.instance) return objectText(emitter, statement, (member) => statementText(emitter, member));
    // A class inside a class is written after it.
    const inner = statement.statements.filter(isClass);
    return classText(emitter, statement) + inner.map((each) => statementText(emitter, each)).join('');
  }
  if (statement.kind !== 'definition') return emitter.statement(statement, discarding(emitter));
  const { symbol } = statement;
  if (symbol.is('lazy')) return `${mark}function ${computerName(statement)}${methodText(emitter, statement)}`;
  return (
    mark +
    (symbol.kind === 'def'
      ? `function ${emitter.names.of(symbol)}${methodText(emitter, statement)}`
      : variable(emitter, statement))
  );
}

export const blockText = (emitter: Emitter, statements: Statement[]): string =>
  preparations(emitter, statements) + statements.map((statement) => statementText(emitter, statement)).join('');

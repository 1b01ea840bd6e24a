// Scala to JavaScript: parse, type, emit. One compiler serves a session, and remembers what each source defined.
import { errors } from '../messages/en/errors/scala.ts';
import { emit, Memory, type Emitted } from './emitter/index.ts';
import { replyOf } from './replies.ts';
import { ScalaError } from './scala-error.ts';
import * as make from './syntax/build.ts';
import { mainObjects } from './syntax/main-objects.ts';
import { parse } from './syntax/parse.ts';
import { withoutPrompts } from './syntax/transcript.ts';
import { isTerm, type Statement as Tree } from './syntax/tree.ts';
import { startingScope, typeProgram, typeScript, withShellNames } from './typer/program.ts';
import type { Observer, Scope } from './typer/scope.ts';
import { readOf, type Statement } from './typer/typed.ts';
import { nameOf } from './typer/types.ts';

export interface Compiled extends Emitted {
  /** Makes the source's names known to later ones. Call it once the source has run. */
  commit(): void;
}

export class Compiler {
  private scope: Scope;
  private hasShellNames = false;
  private results = 0;
  private readonly memory = new Memory();

  constructor(observer?: Observer) {
    this.scope = startingScope(observer);
  }

  /** Gives the typed statements of a program or a script, and the scope after them. `mainClass` picks among several objects. */
  typeFile(text: string, mainClass?: string): [Statement[], Scope] {
    const file = parse(withoutPrompts(text));
    const mains = mainObjects(file);
    const main = mainClass
      ? mains.find(({ name }) => [name, [...file.packagePath, name].join('.')].includes(mainClass))
      : mains[0];
    if (mainClass && !main) throw new ScalaError(errors.noMain(mainClass), 0);
    return main ? typeProgram(file, main, this.scope) : typeScript(file.statements, this.shellScope());
  }

  compileFile(text: string, mainClass?: string): Compiled {
    const [statements, scope] = this.typeFile(text, mainClass);
    return { ...emit(text, statements, this.memory), commit: () => void (this.scope = scope) };
  }

  /** An entry of the shell, or a cell. Its value is the shell's reply. */
  compileEntry(text: string): Compiled {
    const trees = parse(withoutPrompts(text)).statements;
    const last = trees.at(-1);
    const named: Tree[] =
      last && isTerm(last) ? [...trees.slice(0, -1), make.value(`res${this.results}`, last, last.at)] : trees;
    const [statements, scope] = typeScript(named, this.shellScope());
    const result = statements.at(-1);
    const hasResult = named !== trees && result?.kind === 'definition' && nameOf(result.symbol.type()) !== 'Unit';
    const commit = (): void => {
      this.scope = scope;
      this.results += Number(hasResult);
    };
    return { ...emit(text, statements, this.memory, replyOf(statements)), commit };
  }

  /** An expression that a lesson's check looks at. Its value is the expression's own. */
  compileAnswer(text: string): Compiled {
    const [last] = parse(text).statements;
    if (!last || !isTerm(last)) throw new ScalaError('An answer is an expression.', 0);
    const [statements] = typeScript([make.value('answer$', last, last.at)], this.shellScope());
    const { symbol, at } = statements.findLast((statement) => statement.kind === 'definition')!;
    return { ...emit(text, statements, this.memory, readOf(symbol, at)), commit() {} };
  }

  private shellScope(): Scope {
    if (!this.hasShellNames) this.scope = withShellNames(this.scope);
    this.hasShellNames = true;
    return this.scope;
  }
}

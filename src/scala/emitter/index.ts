// Writes a typed source as JavaScript for `ProgramScope`, which then makes its closures fit to be sent.
import { walk, type Expr, type Statement } from '../typer/typed.ts';
import { blockText } from './blocks.ts';
import { statementOf } from './control.ts';
import type { Emitter, Memory } from './emitter.ts';
import { numberOf, valueOf } from './expressions.ts';
import { isInert } from './objects.ts';
import { Output, type ImportedName } from './output.ts';

export { Memory } from './emitter.ts';

export interface Emitted {
  js: string;
  imports: ImportedName[];
}

/** The value of `reply` is that of the source. It is given where more sources will follow. */
export function emit(source: string, statements: Statement[], memory: Memory, reply?: Expr): Emitted {
  memory.blocking.analyse(statements, reply !== undefined);
  for (const statement of statements) {
    walk(statement, (node) => {
      if (node.kind === 'class' && node.symbol.instance && isInert(node)) memory.inert.add(node.symbol);
      if (node.kind === 'definition' && node.symbol.kind === 'def' && !node.symbol.owner)
        memory.localMethods.set(node.symbol, node);
    });
  }
  const emitter: Emitter = {
    ...memory,
    out: new Output(source),
    frame: { wait: 'await', temporaries: [] },
    selves: [],
    leftFromInside: new Set(),
    value: (expr) => valueOf(emitter, expr),
    number: (expr) => numberOf(emitter, expr),
    statement: (expr, to) => statementOf(emitter, expr, to),
    statements: (each) => blockText(emitter, each),
  };
  const body = `${emitter.statements(statements)};${reply ? emitter.value(reply) : 'undefined'};`;
  const {
    out,
    frame: { temporaries },
  } = emitter;
  return {
    js: out.finish((temporaries.length > 0 ? `let ${temporaries};` : '') + body),
    imports: [...out.imports.values()],
  };
}

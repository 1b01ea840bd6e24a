// Runs Scala sources: compiles each, loads the parts of the runtime that it names, and hands it to `ProgramScope`.
import { CompileError, ProgramScope } from '../compile/index.ts';
import type { Driver } from '../engine/driver/driver.ts';
import type { OpenInterpreter } from '../session/languages.ts';
import { Compiler, type Compiled } from './compiler.ts';
import { declareFor } from './declarations/library.ts';
import { positionFinder } from './emitter/output.ts';
import { loadModule } from './modules.ts';
import { rootCause, ScalaError, Unsupported } from './scala-error.ts';
import { followRdds } from './spark/lineage.ts';

async function checkImports({ imports }: Compiled, driver: Driver): Promise<void> {
  for (const { module, name, at } of imports) {
    driver.pool.requireLibrary(module);
    if (!Object.hasOwn(await loadModule(module), name)) throw new Unsupported(name, at);
  }
}

export const openScala: OpenInterpreter = (driver, { args, mainClass }) => {
  const compiler = new Compiler();
  const scope = new ProgramScope({ args$: args }, loadModule, { isGenerated: true });
  const enterSource = followRdds(driver);
  driver.log.subscribe((event) => {
    const usesKryo =
      event.type === 'applicationStarted' &&
      event.conf.some(([key, value]) => key === 'spark.serializer' && value.includes('Kryo'));
    if (usesKryo) driver.pool.requireLibrary('scala/kryo');
  });
  return {
    async run({ id, kind, text }) {
      enterSource(kind);
      let compiled: Compiled;
      await declareFor(text);
      try {
        if (kind === 'program') compiled = compiler.compileFile(text, mainClass);
        else compiled = kind === 'answer' ? compiler.compileAnswer(text) : compiler.compileEntry(text);
        await checkImports(compiled, driver);
      } catch (error) {
        if (!(error instanceof ScalaError)) throw error;
        const { message, at } = rootCause(error, text);
        const { line, column } = positionFinder(text)(at);
        throw new CompileError(message, { source: id, line }, column);
      }
      const { failure } = await import('./library/index.ts');
      // What a program defined before it failed can still be looked at in the shell.
      if (kind === 'program') compiled.commit();
      try {
        const reply = (await scope.run(compiled.js, id))?.value;
        compiled.commit();
        if (kind === 'answer') return await (await import('./answer.ts')).encodeScalaAnswer(reply);
        return (reply as string | undefined) || undefined;
      } catch (error) {
        throw failure(error);
      }
    },
  };
};

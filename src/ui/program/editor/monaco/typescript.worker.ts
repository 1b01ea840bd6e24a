// Monaco's TypeScript worker, which also reports a missing `await` and offers its fix.
import { initialize, ts, TypeScriptWorker } from 'monaco-editor/languages/features/typescript/ts.worker';
import { findMissingAwaits, type MissingAwait } from './missing-await.ts';

/** Outside the range of TypeScript's own codes. */
const MISSING_AWAIT_CODE = 100_001;
const WARNING_CATEGORY = 0;

class PlaygroundWorker extends TypeScriptWorker {
  private missingAwaits(fileName: string): MissingAwait[] {
    const program = this.getLanguageService().getProgram();
    const file = program.getSourceFile(fileName);
    return file ? findMissingAwaits(ts.typescript, program.getTypeChecker(), file) : [];
  }

  override async getSemanticDiagnostics(fileName: string): Promise<object[]> {
    const own = this.missingAwaits(fileName).map(({ action, start, end }) => ({
      category: WARNING_CATEGORY,
      code: MISSING_AWAIT_CODE,
      start,
      length: end - start,
      messageText: `Missing await: ${action}() runs a job, and returns a promise of its result.`,
    }));
    return [...own, ...(await super.getSemanticDiagnostics(fileName))];
  }

  override async getCodeFixesAtPosition(
    fileName: string,
    start: number,
    end: number,
    codes: number[],
    format: object,
  ): Promise<object[]> {
    const own = this.missingAwaits(fileName)
      .filter((missing) => missing.start <= end && start <= missing.end)
      .map(({ action, fix }) => ({
        description: `Add await before ${action}()`,
        changes: [
          { fileName, textChanges: fix.map(({ at, insert }) => ({ span: { start: at, length: 0 }, newText: insert })) },
        ],
      }));
    const builtIn = codes.filter((code) => code !== MISSING_AWAIT_CODE);
    return [...own, ...(await super.getCodeFixesAtPosition(fileName, start, end, builtIn, format))];
  }
}

self.onmessage = () => initialize((context, data) => new PlaygroundWorker(context, data));

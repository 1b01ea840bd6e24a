// Monaco's features, and the three languages.
import * as monaco from 'monaco-editor/editor';
import 'monaco-editor/features/register.all';
import 'monaco-editor/languages/definitions/python/register';
import 'monaco-editor/languages/definitions/scala/register';
import 'monaco-editor/languages/definitions/typescript/register';
import {
  getTypeScriptWorker,
  ModuleKind,
  ModuleResolutionKind,
  ScriptTarget,
  typescriptDefaults,
} from 'monaco-editor/languages/features/typescript/register';
import apiTypes from 'virtual:api-types';
import './python-service.ts';
import './scala-service.ts';

/** Complaints about a missing annotation: such a program runs, and a learner has other things to think about. */
const IMPLICIT_ANY_CODES = [7005, 7006, 7019, 7031, 7034, 7053];
const EVERY_FILE_IS_A_MODULE = 3;

self.MonacoEnvironment = {
  getWorker: (_, label) =>
    label === 'typescript'
      ? new Worker(new URL('./typescript.worker.ts', import.meta.url), { type: 'module' })
      : new Worker(new URL('./editor.worker.ts', import.meta.url), { type: 'module' }),
};

typescriptDefaults.setCompilerOptions({
  target: ScriptTarget.ESNext,
  module: ModuleKind.ESNext,
  moduleResolution: ModuleResolutionKind.NodeJs,
  moduleDetection: EVERY_FILE_IS_A_MODULE,
  lib: ['lib.es2023.d.ts', 'lib.webworker.d.ts'],
  strict: true,
  useUnknownInCatchVariables: false,
  allowNonTsExtensions: true,
  noEmit: true,
});
typescriptDefaults.setDiagnosticsOptions({
  noSuggestionDiagnostics: true,
  diagnosticCodesToIgnore: IMPLICIT_ANY_CODES,
});
typescriptDefaults.setExtraLibs(apiTypes);

/** Monaco fetches a language's colours at their first use, and would show the code without them meanwhile. */
export async function loadColours(language: string): Promise<void> {
  await monaco.editor.colorize('', language, {});
}

/** A slow first answer from the TypeScript worker must not hold back a run. */
const LONGEST_CHECK_MS = 500;

async function syntaxErrorCount(model: monaco.editor.ITextModel): Promise<number> {
  if (model.getLanguageId() !== 'typescript') {
    const markers = monaco.editor.getModelMarkers({ resource: model.uri, owner: model.getLanguageId() });
    return markers.filter(({ severity }) => severity === monaco.MarkerSeverity.Error).length;
  }
  const worker = await (await getTypeScriptWorker())(model.uri);
  return (await worker.getSyntacticDiagnostics(model.uri.toString())).length;
}

/** In a language other than TypeScript, syntax errors are the error markers whose owner is that language. */
export function isWellFormed(model: monaco.editor.ITextModel): Promise<boolean> {
  return new Promise((resolve) => {
    setTimeout(resolve, LONGEST_CHECK_MS, true);
    syntaxErrorCount(model).then(
      (count) => resolve(count === 0),
      () => resolve(true),
    );
  });
}

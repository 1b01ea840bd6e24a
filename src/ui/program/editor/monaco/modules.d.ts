declare module 'virtual:api-types' {
  const files: { filePath: string; content: string }[];
  export default files;
}

declare module 'monaco-editor/languages/features/typescript/ts.worker' {
  type Compiler = import('./compiler-api.ts').Compiler;
  type LanguageService = import('./compiler-api.ts').LanguageService;

  export const ts: { typescript: Compiler };
  export function initialize(create: (context: unknown, data: unknown) => TypeScriptWorker): void;
  export class TypeScriptWorker {
    constructor(context: unknown, data: unknown);
    getLanguageService(): LanguageService;
    getSemanticDiagnostics(fileName: string): Promise<object[]>;
    getCodeFixesAtPosition(
      fileName: string,
      start: number,
      end: number,
      codes: number[],
      format: object,
    ): Promise<object[]>;
  }
}

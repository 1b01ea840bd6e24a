import { phrasebook } from '../../phrases.ts';

/** Why a TypeScript program cannot run. */
export const errors = phrasebook('errors/compile', {
  importMeta: 'import.meta is not supported.',
  otherLanguage:
    "This looks like {language}. Shuffleboard runs TypeScript, Python and Scala. In TypeScript, Spark's methods keep their Scala names, pairs are arrays, actions are awaited, and `sc` is ready to use:",
  looksLikeScala:
    'This looks like Scala. Switch the language to Scala, or save it as a .scala file, and it runs as it is.',
  looksLikePython:
    'This looks like Python. Switch the language to Python, or save it as a .py file, and PySpark code runs as it is.',
  neverClosed: "'{bracket}' was never closed",
  missingAwait: 'await is missing on line {line}: {callee}() gives a promise, not its result. Write await before it.',
  cannotImport: "Cannot import '{specifier}'. A program can import {modules}.",
  noDefaultExport: "'{specifier}' has no default export. Import by name, in braces.",
  noExport: "'{specifier}' has no export named '{name}'.",
});

import type { Language } from '../../../session/run-request.ts';

/** A path that names just this file, though Spark reads a path as globs with commas between them. */
function literalPath(path: string): string {
  const escaped = path.replace(/[*?[\]{}\\]/g, '\\$&').replaceAll(',', '{\\,}');
  // With no slash before it, a colon would end a scheme.
  return /^\/[^/]*:/.test(path) ? escaped : escaped.slice(1);
}

/** Code that reads a file; null where Spark skips it, as it does any whose name starts with `_` or `.`. */
export function readingCode(path: string, language: Language): string | null {
  if (/\/[_.][^/]*$/.test(path)) return language === 'python' ? `open(${JSON.stringify(path.slice(1))})` : null;
  const reader = path.endsWith('.parquet') ? 'spark.read.parquet' : 'sc.textFile';
  return `${reader}(${JSON.stringify(literalPath(path))})`;
}

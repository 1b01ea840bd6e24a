import * as v from 'valibot';
import type { Site } from '../../engine/events/schema.ts';
import { PROGRAM_ID } from '../../engine/events/sources.ts';
import { groupBy } from '../../trace/tallies.ts';
import { parseLine } from '../parse-line.ts';

const CALL_SITE = /^(\S+) at (.+):(\d{1,9})$/;
/** Where Spark cannot see the user's line, it names one of its own or of the JVM's. */
const NOT_THE_USERS =
  /^(?:<unknown>|<console>|Python\w+\.scala|SparkHadoopWriter\.scala|(?:\w+Accessor\w*|CompletableFuture|FutureTask|Thread\w*)\.java)$|[/\\]pyspark[/\\]/;

/** Takes apart `count at job.py:7`. `file` is null unless it is the user's. */
export function parseCallSite(text: string): { method: string; file: string | null; line: number } {
  const [, method = '', file = '', line = '0'] = CALL_SITE.exec(text.slice(0, 1000)) ?? [];
  return { method, file: Number(line) > 0 && !NOT_THE_USERS.test(file) ? file : null, line: Number(line) };
}

const SPARK_FRAME = /^org\.apache\.spark\.(?!examples\.)[^(\n]*\((\w+\.(?:scala|java)):/gm;
/** Where PySpark defines an RDD of the user's. */
const FOR_PYSPARK = / at (?:PythonRDD\.scala|\w+Accessor\w*\.java):\d+$/;

const isPython = (file: string): boolean => !/\.(?:scala|java)$/.test(file);

export function sparkFilesIn(stack: string): string[] {
  return Array.from(stack.matchAll(SPARK_FRAME), ([, file]) => file);
}

/** Whether Spark made an RDD for itself. A Python program has no file on the JVM, so there any such file is Spark's. */
export function isSparksOwn(callSite: string, program: string | null, sparkFiles: ReadonlySet<string>): boolean {
  if (FOR_PYSPARK.test(callSite)) return false;
  const [, , file] = CALL_SITE.exec(callSite.slice(0, 1000)) ?? [];
  return file !== undefined && (sparkFiles.has(file) || (program !== null && isPython(program) && !isPython(file)));
}

/** The user's file that is named most. Lines of other files are not shown, since a line is shown without its file. */
export function mainFile(callSites: readonly string[], sparkFiles: ReadonlySet<string>): string | null {
  const named = callSites.flatMap((text) => parseCallSite(text).file ?? []).filter((file) => !sparkFiles.has(file));
  const files = named.some(isPython) ? named.filter(isPython) : named;
  return [...groupBy(files, (file) => file)].sort(([, a], [, b]) => b.length - a.length).at(0)?.[0] ?? null;
}

export function siteIn(program: string | null, callSite: string): Site | null {
  const { file, line } = parseCallSite(callSite);
  return file !== null && file === program ? { source: PROGRAM_ID, line } : null;
}

const scopeSchema = v.object({ id: v.string(), name: v.pipe(v.string(), v.trim()) });

/** One call of an RDD method, or one operator of a query. */
export function parseScope(json: string): v.InferOutput<typeof scopeSchema> | undefined {
  return json ? parseLine(scopeSchema, json) : undefined;
}

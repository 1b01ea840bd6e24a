// `spark.readStream`: finds a stream's columns. Nothing is read until a query starts.
import type { SessionState } from '../api/session-state.ts';
import { isTable } from '../catalog/entries.ts';
import { AnalysisException, illegalArgument } from '../errors.ts';
import { attributesOf, fieldsOf } from '../expressions/expression.ts';
import { formatNamed } from '../files/formats.ts';
import type { Options } from '../files/options.ts';
import { readFiles, type ReadRequest } from '../files/read.ts';
import { readingOf } from '../kafka/options.ts';
import { parseTableName } from '../parser/statements.ts';
import { outputOf, scan, type Plan } from '../plan/plan.ts';
import type { Engine } from '../planner/execution.ts';
import { asNullable, field, LONG, STRING, structOf, TIMESTAMP, type Field } from '../types/data-type.ts';
import { isStreaming, StreamScan } from './marks.ts';

const [TEXT, TIME] = [field('value', STRING), field('timestamp', TIMESTAMP)];

/** The sources whose columns are fixed. */
const COLUMNS: Record<string, ((options: Options) => Field[]) | undefined> = {
  rate: () => [TIME, field('value', LONG)],
  'rate-micro-batch': () => [TIME, field('value', LONG)],
  socket: ({ includetimestamp = '' }) => (/^true$/i.test(includetimestamp) ? [TEXT, TIME] : [TEXT]),
  kafka: (options) => readingOf(options, 'stream').fields,
};

const OF_STREAMS =
  /^(max(files|bytes)pertrigger|maxfileage|maxcachedfiles|latestfirst|filenameonly|cleansource|sourcearchivedir)$/;

/** Those of a file stream's options that a read of files knows too. */
export const fileOptions = (options: Options): Options =>
  Object.fromEntries(Object.entries(options).filter(([name]) => !OF_STREAMS.test(name)));

function fileColumns(engine: Engine, request: ReadRequest): Field[] {
  const { format, paths, options } = request;
  const schema = request.schema ?? (formatNamed(format) === 'text' ? structOf([TEXT]) : undefined);
  if (paths.length !== 1 || !paths[0]) throw illegalArgument('PATH_NOT_SPECIFIED', 'A stream of files needs one path.');
  if (!schema && !engine.conf.flag('streaming.schemaInference')) {
    const message =
      'Schema must be specified when creating a streaming source DataFrame. Give it to schema(), or set "spark.sql.streaming.schemaInference" to "true".';
    throw illegalArgument('SCHEMA_NOT_SPECIFIED', message);
  }
  // A pattern need not match anything yet.
  if (schema && /[*?[{]/.test(paths[0])) return asNullable(schema).fields;
  return fieldsOf(outputOf(readFiles(engine, { ...request, schema, options: fileOptions(options) })));
}

/** A table's folder, or a view of a stream. */
function readTable(state: SessionState, name: string, options: Options): Plan {
  const entry = state.catalog.get(parseTableName(name));
  if (isTable(entry)) {
    const { format, path, schema, partitionBy } = entry;
    return readStream(state, { format, paths: [path], schema, partitionBy, options: { ...entry.options, ...options } });
  }
  const plan = state.planOf(entry);
  if (isStreaming(plan)) return plan;
  throw new AnalysisException(
    'UNSUPPORTED_STREAMING_OPERATION',
    `${name} is a view, and not of a stream. Read it with spark.read.table.`,
  );
}

export function readStream(engine: SessionState, given: ReadRequest): Plan {
  if (given.table !== undefined) return readTable(engine, given.table, given.options);
  const request = { ...given, format: given.format.toLowerCase(), options: { ...given.options } };
  const { format, options } = request;
  const fixed = COLUMNS[format]?.(options);
  if (fixed && request.schema)
    throw new AnalysisException('USER_SPECIFIED_SCHEMA_UNSUPPORTED', `The ${format} source has a schema of its own.`);
  const fields = fixed ?? fileColumns(engine, request);
  return scan(new StreamScan({ ...request, schema: structOf(fields) }), attributesOf(fields));
}

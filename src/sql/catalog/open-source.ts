import { AnalysisException } from '../errors.ts';
import type { ReadRequest } from '../files/read.ts';
import { readDatabase } from '../jdbc/source.ts';
import { readKafka } from '../kafka/source.ts';
import type { Plan } from '../plan/plan.ts';
import type { Engine } from '../planner/execution.ts';
import { FileSource } from './file-source.ts';

const SERVER_FORMATS: Record<string, ((engine: Engine, request: ReadRequest) => Plan) | undefined> = {
  jdbc: readDatabase,
  kafka: readKafka,
};

/** What `spark.read` gives, for any format. */
export function openSource(engine: Engine, request: ReadRequest): Plan {
  const format = request.format.toLowerCase();
  const readServer = SERVER_FORMATS[format];
  if (!readServer) return FileSource.open(engine, request);
  if (request.schema)
    throw new AnalysisException('USER_SPECIFIED_SCHEMA_UNSUPPORTED', `The ${format} source has a schema of its own.`);
  return readServer(engine, request);
}

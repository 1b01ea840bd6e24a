// The sinks that bring rows to the driver.
import type { Site } from '../../../engine/events/schema.ts';
import { errors } from '../../../messages/en/errors/queries.ts';
import { Frame } from '../../api/frame.ts';
import { nameFrame } from '../../catalog/views.ts';
import { AnalysisException } from '../../errors.ts';
import { attributesOf } from '../../expressions/expression.ts';
import type { Options } from '../../files/options.ts';
import { Batch } from '../../operators/batch.ts';
import { scan } from '../../plan/plan.ts';
import { analyzed } from '../../plan/query.ts';
import type { Source } from '../../plan/source.ts';
import { Execution } from '../../planner/execution.ts';
import { batchSource } from '../../planner/sources.ts';
import type { OutputMode } from '../checks.ts';
import { flagOption, wholeOption } from '../sources/source.ts';
import type { Sink } from './sink.ts';

const RULE = '-'.repeat(43);

/** Unlike a DataFrame's action, it does not keep an ended program alive. */
const collect = ({ state, plan }: Frame, site: Site | null): Promise<Batch> =>
  new Execution(state, { action: 'start', site }).rows(plan);

export function consoleSink(site: Site | null, options: Options): Sink {
  const [count, truncates] = [wholeOption(options, 'numRows', 0, 20), flagOption(options, 'truncate', true)];
  return {
    description: `ConsoleSink[numRows=${count}, truncate=${truncates}]`,
    ignoresPartitions: true,
    async write(frame, batch) {
      const [{ state, schema }, rows] = [frame, await collect(frame, site)];
      const local = scan(batchSource(schema.fields, rows, [0]), attributesOf(schema.fields));
      const table = await new Frame(state, analyzed(local), site).show(site, count, truncates, false);
      const text = `${RULE}\nBatch: ${batch}\n${RULE}\n${table}\n`;
      state.application.log.emit({ type: 'output', stream: 'stdout', text, executor: null, task: null });
      return rows;
    },
  };
}

/** A view by the query's name. As in Spark, it appends in update mode too. */
export function memorySink({ state, schema }: Frame, site: Site | null, name: string | null, mode: OutputMode): Sink {
  if (name === null) throw new AnalysisException('QUERY_NAME_NOT_SPECIFIED', errors.needsName());
  const { fields } = schema;
  let batches: Batch[] = [];
  const source: Source = {
    name: 'MemoryPlan',
    detail: name,
    bytes: Infinity,
    define: (stagehand, request) =>
      batchSource(fields, Batch.concat(batches, fields.length)).define(stagehand, request),
  };
  return {
    description: 'MemorySink',
    ignoresPartitions: true,
    open: () => nameFrame(state, scan(source, attributesOf(fields)), name, false, true),
    async write(frame) {
      const rows = await collect(frame, site);
      if (mode === 'complete') batches = [];
      if (rows.length > 0) batches.push(rows);
      return rows;
    },
  };
}

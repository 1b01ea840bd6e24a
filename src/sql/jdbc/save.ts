// The driver's side of writing rows to a database's table.
import type { Site } from '../../engine/events/schema.ts';
import type { Frame } from '../api/frame.ts';
import { AnalysisException } from '../errors.ts';
import type { Options } from '../files/options.ts';
import { discardRows } from '../files/write-tasks.ts';
import type { SaveMode } from '../files/write.ts';
import type { Plan } from '../plan/plan.ts';
import { sourcesOf } from '../plan/traverse.ts';
import { wholeOption } from '../streaming/sources/source.ts';
import { jdbc, requestOf } from './calls.ts';
import { JdbcSource } from './source.ts';
import { insertRows } from './tasks.ts';

const reads = (plan: Plan, place: string): boolean =>
  sourcesOf(plan).some((source) => source instanceof JdbcSource && source.table.place === place);

/** Spark would empty the table first, and then find nothing in it to write back. */
async function holdRowsOf(place: string, frame: Frame, site: Site | null): Promise<void> {
  const { plan, state } = frame;
  if (!reads(plan, place)) return;
  if (reads(state.withCachedData(plan), place)) {
    const message =
      "Can't overwrite a table that is also being read from. Call cache() first, or write to another table.";
    throw new AnalysisException('UNSUPPORTED_OVERWRITE.TABLE', message);
  }
  await state.application.runJob(await frame.rdd(site, 'save'), discardRows(), { action: 'save', site });
}

export async function saveToDatabase(frame: Frame, site: Site | null, options: Options, mode: SaveMode): Promise<void> {
  const { application, conf } = frame.state;
  const [database, request] = [jdbc.later(application.driver.host), requestOf(conf, options)];
  const [{ fields }, most] = [frame.schema, wholeOption(options, 'numPartitions', 1, Infinity)];
  if (mode === 'overwrite') await holdRowsOf(await database.placeOf(request), frame, site);
  const names = await database.prepareTable(request, fields, mode);
  if (!names) return;
  application.driver.pool.requireLibrary('jdbc');
  const rows =
    most < Infinity ? frame.derive(site, 'repartition', { how: 'coalesce', partitions: most, keys: [] }) : frame;
  const action = insertRows(
    request,
    fields.map((own, at) => ({ ...own, name: names[at] })),
  );
  await application.runJob(await rows.rdd(site, 'save'), action, { action: 'save', site });
}

import type { Site } from '../../engine/events/schema.ts';
import { AnalysisException } from '../errors.ts';
import { textOf } from '../expressions/expression-text.ts';
import { attributesOf } from '../expressions/expression.ts';
import { call, convert, type Syntax } from '../expressions/syntax.ts';
import { scan } from '../plan/plan.ts';
import { analyzed } from '../plan/query.ts';
import { localSource } from '../planner/sources.ts';
import { commonType } from '../types/coercion.ts';
import { field, isNested, STRING, type DataType } from '../types/data-type.ts';
import { sqlName } from '../types/type-text.ts';
import { Frame } from './frame.ts';

function sharedType(types: DataType[], ansi: boolean): DataType {
  const type = types.length === 0 ? STRING : commonType(types, ansi, 'exact');
  if (type) return type;
  const message = `The columns to transpose have no type in common: ${[...new Set(types.map(sqlName))].join(', ')}. Cast them first.`;
  throw new AnalysisException('TRANSPOSE_NO_LEAST_COMMON_TYPE', message);
}

/** Makes a column of each row, named by its value of `given` or of the first column. The names take a job. */
export async function transpose(frame: Frame, site: Site | null, given?: Syntax | null): Promise<Frame> {
  const { state, output } = frame;
  const index = given ?? output[0];
  const [{ id, type: indexType }] = frame.derive(site, 'select', { items: [index] }).output;
  const others = output.filter((column) => column.id !== id);
  if (isNested(indexType) || others.length === output.length) {
    const message = `The index "${textOf(index)}" must be one of the columns, and not an array, a map or a struct.`;
    throw new AnalysisException('TRANSPOSE_INVALID_INDEX_COLUMN', message);
  }
  const type = sharedType(
    others.map((column) => column.type),
    state.conf.semantics.ansi,
  );
  const most = state.conf.quantity('transposeMaxValues');
  const rows = await frame
    .derive(site, 'filter', { condition: call('isnotnull', index) })
    .derive(site, 'sort', { orders: [index], isGlobal: true })
    .derive(site, 'select', { items: [convert(index, STRING), ...others.map((column) => convert(column, type))] })
    .limit(site, most + 1)
    .rows(site, 'transpose');
  if (rows.length > most) {
    const message = `There are more than ${most} rows to transpose. Raise spark.sql.transposeMaxValues if that is meant.`;
    throw new AnalysisException('TRANSPOSE_EXCEED_ROW_LIMIT', message);
  }
  const all = rows.rows();
  const fields = [field('key', STRING, false), ...all.map(([name]) => field(name as string, type))];
  const turned = others.map(({ name }, at) => [name, ...all.map((row) => row[at + 1])]);
  return new Frame(state, analyzed(scan(localSource(fields, turned), attributesOf(fields))), site);
}

// A recursive query runs its step again and again, on the driver's orders, until that gives no rows.
import { errors } from '../../messages/en/errors/sql.ts';
import { SqlError } from '../errors.ts';
import { listText } from '../expressions/expression-text.ts';
import { fieldsOf } from '../expressions/expression.ts';
import { Batch } from '../operators/batch.ts';
import { outputOf, type PlanOf } from '../plan/plan.ts';
import { transformUp } from '../plan/traverse.ts';
import type { Physical, Stagehand } from './physical.ts';
import { batchSource } from './sources.ts';

async function runRounds(plan: PlanOf<'recursion'>, stagehand: Stagehand): Promise<Batch> {
  const [anchor, step] = plan.children;
  const [fields, most] = [fieldsOf(outputOf(plan)), stagehand.conf.quantity('cteRecursionLevelLimit')];
  const rounds = [await stagehand.rowsOf(anchor)];
  for (let [last] = rounds; last.length > 0; rounds.push(last)) {
    if (rounds.length > most)
      throw new SqlError('SparkException', 'RECURSION_LEVEL_LIMIT_EXCEEDED', errors.endlessRecursion(most));
    const source = batchSource(fields, last);
    last = await stagehand.rowsOf(
      transformUp(step, (node) =>
        node.kind === 'scan' && node.source === plan.previous ? { ...node, source } : undefined,
      ),
    );
  }
  return Batch.concat(rounds, fields.length);
}

export function planRecursion(plan: PlanOf<'recursion'>): Physical {
  const output = outputOf(plan);
  const request = { ordinals: [...output.keys()], columns: output, filters: [] };
  const define: Physical['define'] = async (stagehand) =>
    batchSource(fieldsOf(output), await runRounds(plan, stagehand)).define(stagehand, request);
  return { name: 'UnionLoop', detail: listText(output), output, children: [], define };
}

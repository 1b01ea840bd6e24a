// Grouping by `session_window`: each row has a session of its own, and those of one key that overlap or touch are merged.
import { predicate, typedAggregate, typedCall } from '../expressions/build.ts';
import { alias, ASCENDING, literal, type Attribute, type Expr, type WindowFrame } from '../expressions/expression.ts';
import { outputOf, planNode, type Plan } from '../plan/plan.ts';
import { innerTypes, STRING } from '../types/data-type.ts';
import { extractWindows, windowCall } from './windows.ts';

const EARLIER_ROWS: WindowFrame = { unit: 'rows', lower: -Infinity, upper: -1 };

/** The last two columns of the result are each row's own session and the merged one. */
export function mergeSessions(rows: Plan, session: Attribute, keys: Expr[]): Plan {
  const [type] = innerTypes(session.type);
  const [start, end] = ['start', 'end'].map((edge) => typedCall('get_field', type, [session, literal(edge, STRING)]));
  const latest = (time: Expr): Expr => typedAggregate('max', type, [time]);
  const inOrder = { keys: [start], directions: [ASCENDING] };
  const continues = predicate('<=', start, windowCall(latest(end), keys, inOrder, EARLIER_ROWS));
  const first = windowCall(latest(typedCall('if', type, [continues, literal(null, type), start])), keys, inOrder);
  const last = windowCall(latest(end), [...keys, first], { keys: [], directions: [] });
  const [plan, [merged]] = extractWindows(rows, [typedCall('struct', session.type, [first, last], false)]);
  const others = outputOf(rows).filter(({ id }) => id !== session.id);
  return planNode('project', [plan], {
    exprs: [...others, session, alias(merged, session.name)],
    mergesSessions: true,
  });
}

// How Spark's RDDs are named in the picture. Those of one call are grouped, so that it shows calls, as it does for our own.
import { message, verbatim, type Message } from '../../engine/events/message.ts';
import type { RddInfo } from '../../engine/events/schema.ts';
import { baseName } from '../../engine/files/paths.ts';
import { parseCallSite, parseScope, siteIn } from './call-sites.ts';
import type { SparkRddInfo } from './listener-events.ts';

export type RddLabel = Pick<RddInfo, 'operation' | 'call' | 'role' | 'detail' | 'site'> & { name: string | null };

/** PySpark fuses a chain of `map`, `filter` and the like into one RDD, and the log does not say what was in it. */
const PYTHON_STEPS = 'Python steps';
const CLASS_NAME = /^[A-Z]\w*RDD\d?$/;
const PATH = /^\S*\/\S*$|\.\w+$/;

/** Spark puts a class, a path or a query plan where the user has given no name. */
function givenName({ Name: name }: SparkRddInfo, operation: string): string | null {
  const isPath = PATH.test(name.slice(-1000)) && /File|^[Ss]can/.test(operation);
  return name === '' || CLASS_NAME.test(name) || isPath || /#\d|\n/.test(name) ? null : name;
}

/** Labels every RDD. `rdds` is in ascending order. */
export function labelRdds(rdds: readonly SparkRddInfo[], program: string | null): Map<number, RddLabel> {
  const labels = new Map<number, RddLabel>();
  const callOfScope = new Map<string, number>();
  const byId = new Map(rdds.map((rdd) => [rdd['RDD ID'], rdd]));
  for (const rdd of rdds) {
    const id = rdd['RDD ID'];
    const parent = byId.get(rdd['Parent IDs'][0]);
    const above = parent && labels.get(parent['RDD ID']);
    const scope = parseScope(rdd.Scope);
    if (scope && !callOfScope.has(scope.id)) callOfScope.set(scope.id, id);
    const label: RddLabel = {
      operation:
        scope?.name ??
        (rdd.Name === 'PythonRDD' || rdd.Callsite.startsWith('RDD at Python')
          ? PYTHON_STEPS
          : parseCallSite(rdd.Callsite).method || 'RDD'),
      call: callOfScope.get(scope?.id ?? '') ?? id,
      role: 'result',
      site: siteIn(program, rdd.Callsite),
      name: null,
    };
    // A PySpark shuffle is four RDDs, and only the first two know the user's call.
    const continuesPython =
      above && (parent.Name === 'PairwiseRDD' || rdd.Callsite.startsWith('mapPartitions at Python'));
    if (continuesPython) Object.assign(label, { operation: above.operation, call: above.call, site: above.site });
    if (rdd.Name === 'PairwiseRDD' && above && parent.Name === 'PythonRDD') {
      Object.assign(above, { operation: label.operation, call: label.call });
    }
    label.name = givenName(rdd, label.operation);
    label.detail = detailOf(rdd, label);
    labels.set(id, label);
    for (const own of rdd['Parent IDs']) {
      const inner = labels.get(own);
      if (inner?.call === label.call) inner.role = 'step';
    }
  }
  return labels;
}

function detailOf({ Name: name }: SparkRddInfo, { operation, name: given }: RddLabel): Message | undefined {
  if (name === 'PairwiseRDD' || name === 'PythonRDD') return message('steps.pythonSteps');
  if (name === 'MapPartitionsRDD' || given !== null) return undefined;
  return verbatim(CLASS_NAME.test(name) ? name : PATH.test(name.slice(-1000)) ? baseName(name) : operation);
}

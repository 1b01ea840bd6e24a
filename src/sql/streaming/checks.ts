// What cannot be computed a batch at a time. The stateful operators refuse more, each for itself.
import { errors } from '../../messages/en/errors/queries.ts';
import { AnalysisException, illegalArgument, unsupported } from '../errors.ts';
import { subqueriesIn } from '../expressions/traverse.ts';
import { givesLeftOnly, keepsUnmatched, type Plan, type PlanOf } from '../plan/plan.ts';
import { nodesOf } from '../plan/traverse.ts';
import { eventTimesOf } from './event-time.ts';
import { isStreaming } from './marks.ts';

export type OutputMode = 'append' | 'update' | 'complete';

export function outputModeNamed(name: string): OutputMode {
  const mode = name.toLowerCase();
  if (mode === 'append' || mode === 'update' || mode === 'complete') return mode;
  throw illegalArgument('STREAMING_OUTPUT_MODE.INVALID', errors.unknownMode(name));
}

export const refusal = (message: string): AnalysisException =>
  new AnalysisException('UNSUPPORTED_STREAMING_OPERATION', message);

export const wrongMode = (mode: OutputMode, subject: string, advice: string): AnalysisException =>
  new AnalysisException('STREAMING_OUTPUT_MODE.UNSUPPORTED_OPERATION', errors.wrongMode(mode, subject, advice));

const isAggregation = (plan: Plan): boolean => plan.kind === 'aggregate' && !plan.keepsFirstRows && isStreaming(plan);

export const hasAggregation = (plan: Plan): boolean => nodesOf(plan).some(isAggregation);

export const joinsStreams = (plan: Plan): boolean => plan.kind === 'join' && plan.children.every(isStreaming);

function checkJoinWithTable({ type, children: [left] }: PlanOf<'join'>): void {
  const table = isStreaming(left) ? 'right' : 'left';
  if (keepsUnmatched(type, table) || (table === 'left' && givesLeftOnly(type)))
    throw refusal(`A ${type} join with a static DataFrame on the ${table} and a stream is not supported.`);
}

/** For an operator with state, whose input may come from another. */
function checkChain({ children }: Plan, mode: OutputMode): void {
  if (mode !== 'append' && children.some(hasAggregation))
    throw wrongMode(mode, errors.statefulAfterAggregate(), errors.useAppendOrBatches());
  if (children.some((child) => eventTimesOf(child).size > 0 && nodesOf(child).some(joinsStreams)))
    throw unsupported('A stateful operation on the event time of a join of two streams');
}

function checkNode(plan: Plan, mode: OutputMode): void {
  if (plan.exprs.flatMap(subqueriesIn).some((subquery) => isStreaming(subquery.plan)))
    throw unsupported('A stream in a subquery');
  if (plan.kind === 'aggregate' || joinsStreams(plan)) return checkChain(plan, mode);
  switch (plan.kind) {
    case 'mapBatches':
      return plan.state && checkChain(plan, mode);
    case 'join':
      return checkJoinWithTable(plan);
    case 'union':
      if (plan.children.every(isStreaming)) return;
      throw refusal('Union between streaming and batch DataFrames is not supported.');
    case 'sort':
      if (mode === 'complete' && hasAggregation(plan)) return;
      throw refusal(errors.sorted());
    case 'limit':
      if (plan.offset > 0) throw refusal('Offset is not supported on a stream.');
      if (mode === 'update') throw wrongMode(mode, 'a limit', errors.useAppendOrComplete());
      return;
    case 'window':
      throw new AnalysisException('NON_TIME_WINDOW_NOT_SUPPORTED_IN_STREAMING', errors.windowFunctions());
    case 'sample':
      throw refusal('Sampling is not supported on a stream.');
    case 'observe':
    case 'recursion':
      throw unsupported(`${plan.kind} on a stream`);
  }
}

export function checkStream(root: Plan, mode: OutputMode): void {
  if (mode === 'complete' && !hasAggregation(root)) throw wrongMode(mode, errors.unaggregated(), errors.useAppend());
  for (const plan of nodesOf(root).filter(isStreaming)) checkNode(plan, mode);
}

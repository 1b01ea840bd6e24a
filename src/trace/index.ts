export { adviseOn } from './advice/advice.ts';
export type { Advice, AdviceKind } from './advice/finding.ts';
export type { RunSummary } from './summary.ts';
export { summarizeRun, Trace, traceOf } from './trace.ts';

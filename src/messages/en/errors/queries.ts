import { phrasebook } from '../../phrases.ts';

/** The errors of streaming queries. */
export const errors = phrasebook('errors/queries', {
  otherCheckpoint:
    'The checkpoint {folder} is of a query with {before}, but this one has {now}. Choose a new checkpointLocation.',
  unknownMode: 'Unknown output mode {name}. Use append, update or complete.',
  wrongMode: 'Invalid streaming output mode: {mode}. This output mode is not supported for {subject}. {advice}',
  statefulAfterAggregate: 'a stateful operation after an aggregation',
  useAppendOrBatches: 'Use append mode, or foreachBatch.',
  sorted: 'Sorting is not supported on a stream, unless it is aggregated and in complete output mode.',
  useAppendOrComplete: 'Use append or complete mode.',
  windowFunctions: 'Window functions are not supported on a stream. Group by window(), or use them in foreachBatch.',
  unaggregated: 'a stream with no aggregation',
  useAppend: 'Use append mode.',
  streamJoin: 'a join between two streams',
  badInterval: "{subject} must be such as '10 seconds', not '{text}'.",
  needsName: 'The memory sink needs a queryName.',
  needsAddress: 'The socket source needs the options host and port.',
  distinctAggregate: 'Distinct aggregations are not supported on a stream. Consider approx_count_distinct() instead.',
  sessionNeedsKey: 'On a stream, a session window needs another key beside it.',
  dropNeedsWatermark: 'dropDuplicatesWithinWatermark needs a withWatermark before it.',
  timeoutNeedsWatermark: 'An event-time timeout needs a withWatermark before it.',
});

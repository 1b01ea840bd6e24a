import { phrasebook } from '../../phrases.ts';

/** What is wrong with a Spark event log or a trace, or missing from it. */
export const errors = phrasebook('errors/logs', {
  compacted: 'The History Server has compacted this log, which removes the jobs that had finished.',
  partsMissing: 'Some numbered parts of this rolling log are missing. Open its whole folder.',
  noLog: 'It holds no event log.',
  newest: 'Of {count} logs, this is the newest: {name}.',
  packing: 'It is compressed with {packing}. Run again with spark.eventLog.compression.codec=zstd.',
  lineTooLong: 'A line is over the limit of {limit} characters.',
  empty: 'It is empty. Spark may not have written to it yet.',
  notALog: 'It is neither a Spark event log nor a Shuffleboard trace.',
  cutOff: 'The file is damaged or cut off, and is read up to that point.',
  tooManyEvents: 'The log is shown up to the limit of {limit} events.',
  unfinished: 'The log stops before the application’s end: it is still running, or was killed or cut off.',
  noJobs: 'The log holds no jobs.',
  fusedPython:
    'PySpark fuses a chain of map, filter and the like into one RDD, drawn as “Python steps”. It shuffles records in batches, and Spark counts each batch as a record.',
  cacheInferred:
    'What was cached is inferred from the tasks, so evictions and some sizes are missing. With spark.eventLog.logBlockUpdates.enabled=true, Spark logs them.',
  tooNew: 'It was made by a newer Shuffleboard. Update, then try it again.',
  badFirstLine: 'Its first line is damaged.',
  traceUnfinished: 'The trace stops before the program’s end.',
  badZip: 'The zip is damaged or cut off. Download it again.',
  oneLineLeftOut: 'Left out as damaged or cut off: 1 line.',
  linesLeftOut: 'Left out as damaged or cut off: {count} lines.',
});

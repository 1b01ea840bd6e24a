import { area } from '../area.ts';

/** Opening a Spark event log or a trace. */
export const logPane = area('logPane', {
  reading: 'Reading…',
  cancel: 'Cancel',
  application: 'Application',
  linesOf: 'Lines of',
  eventLog: 'Event log',
  close: 'Close log',
  noRecords: 'A Spark event log holds no records and no code, so partitions are drawn without their contents.',
  readerFailed: 'Its reader could not be loaded, or has crashed.',
  unfinished: 'It was not read to its end.',
  cannotOpen: (name: string, reason: string) => `${name} cannot be opened. ${reason}`,
  notServed: 'It is no longer being served. Run shuffleboard open again.',
  theLog: 'The log',
  it: 'It',
});

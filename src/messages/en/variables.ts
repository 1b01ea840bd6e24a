import { area } from '../area.ts';
import { formatBytes } from '../quantities.ts';

/** The Variables tab. */
export const variables = area('variables', {
  empty: 'Broadcasts and accumulators appear here, with the executors that got them and the tasks that added to them.',
  shared: 'Shared variables',
  variable: 'Variable',
  kind: 'Kind',
  value: 'Value',
  traffic: 'Traffic',
  noUpdates: 'no task has added to it',
  earlierUpdates: 'earlier updates, then',
  driver: 'driver',
  accumulator: 'accumulator',
  broadcast: 'broadcast',
  notSent: (bytes: number) => `${formatBytes(bytes)}, not sent: no task has needed it`,
  sentTo: (bytes: number) => `${formatBytes(bytes)}, sent to`,
  destroyed: 'then destroyed',
  unpersisted: 'then unpersisted',
});

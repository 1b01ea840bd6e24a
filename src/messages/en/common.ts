import { area } from '../area.ts';
import { formatCount, plural } from '../quantities.ts';

const LIST = new Intl.ListFormat('en-GB');

/** The nouns, counts and lists that many parts of the page share. */
export const common = area('common', {
  records: (count: number) => `${plural(count, 'record')}`,
  rows: (count: number) => `${plural(count, 'row')}`,
  partitions: (count: number) => `${plural(count, 'partition')}`,
  tasks: (count: number) => `${plural(count, 'task')}`,
  stages: (count: number) => `${plural(count, 'stage')}`,
  jobs: (count: number) => `${plural(count, 'job')}`,
  job: (id: number) => `Job ${id}`,
  stage: (id: number) => `Stage ${id}`,
  partition: (id: number) => `Partition ${id}`,
  executor: (id: number) => `Executor ${id}`,
  line: (line: number) => `line ${line}`,
  list: (items: readonly string[]) => LIST.format(items),
  more: (count: number) => `${formatCount(count)} more`,
  andMore: (count: number) => `and ${formatCount(count)} more`,
  numbered: (noun: 'job' | 'stage' | 'partition', ids: string, count: number) =>
    `${noun}${count === 1 ? '' : 's'} ${ids}`,
  times: (count: number) => ['never', 'once', 'twice'][count] ?? `${formatCount(count)} times`,
  olderNotListed: (count: number) => `${formatCount(count)} older ones are not listed.`,
  undo: 'Undo',
  download: 'Download',
  close: 'Close',
  untitled: 'Untitled',
  trace: 'Trace',
});

import { area } from '../area.ts';

/** The Settings dialog. */
export const settings = area('settings', {
  title: 'Settings',
  name: 'Name',
  arguments: 'Program arguments',
  argumentsHint: (variable: string) =>
    `The program reads them from ${variable}. Put quotes around one that has spaces.`,
  conf: 'Spark settings',
  confHint: 'One key=value a line, as for spark-submit --conf. The program’s own SparkConf overrides them.',
  badLine: (line: number) => `Line ${line} is ignored: write it as key=value.`,
  hint: 'Settings are saved and shared with the program, and apply from its next run.',
});

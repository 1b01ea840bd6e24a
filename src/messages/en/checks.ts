import { area } from '../area.ts';
import { formatCount, plural } from '../quantities.ts';

/** Why a check does not hold. */
export const checks = area('checks', {
  onLine: (problem: string, line: number) => `${problem}, on line ${line}`,
  inCell: (problem: string, cell: number, line: number) => `${problem}, on line ${line} of cell ${cell}`,
  time: (seconds: number) => `it did not end within ${plural(seconds, 'second')}`,
  memory: (_seconds: number) => 'it crashed, most likely because it ran out of memory',
  flood: (_seconds: number) => 'it ran too many tasks to follow',
  noAnswer: 'it gave no answer',
  answerTooLong: (most: number) => `the answer is over the limit of ${formatCount(most)} characters`,
  insteadOf: (found: string, wanted: string) => `found ${found}, expected ${wanted}`,
  printedInstead: (found: string, wanted: string) => `printed ${found}, expected ${wanted}`,
  wrongOrder: (found: string, wanted: string) => `the order differs: found ${found}, expected ${wanted}`,
  itemCount: (found: number, wanted: number) => `${plural(found, 'item')} instead of ${formatCount(wanted)}; `,
  extra: (item: string) => `${item} should not be there`,
  missing: (item: string) => `${item} is missing`,
  now: (value: number) => `now ${formatCount(value)}`,
  nowBeside: (value: number, solution: number) =>
    `now ${formatCount(value)}, and the solution has ${formatCount(solution)}`,
  used: (name: string) => `a job used ${name}`,
  unused: (name: string) => `no job used ${name}`,
  unknownOperation: (name: string) => `a mistake in the lesson: no operation is called ${name}`,
  noRdd: (name: string) => `no RDD is called ${name}`,
  notNeeded: (name: string) => `no job needs ${name}`,
  onOtherData: (reason: string) => `not on other data${reason && `: ${reason}`}`,
  keepVariable: (name: string) => `keep the line that sets ${name}, since it is given another value`,
  solutionFails: (language: string, isHidden: boolean, reason: string) =>
    `the ${language} solution fails this check on the ${isHidden ? 'hidden' : 'visible'} data${reason && ` (${reason})`}.`,
});

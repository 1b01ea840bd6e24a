import type { Area } from '../catalogue.ts';

type FailedTask = { partition: number; stage: number; executor: number; record: string };

/** What a notebook's cells say. */
export const cells = {
  errorOnLine: ({ name, line }: { name: string; line: number }) => `${name} on line ${line}`,
  failedTask: ({ partition, stage, executor, record }: FailedTask) =>
    `In partition ${partition} of stage ${stage}, on executor ${executor}${record && `, at the record ${record}`}`,
  outputNotKept: 'That is as much as a cell keeps. It goes on, and the rest of its output is not shown.',
} satisfies Area;

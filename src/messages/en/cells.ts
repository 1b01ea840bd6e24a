import { area } from '../area.ts';

type Named = { name: string };
type Command = { command: string };
type Download = Named & { address: string };
type FailedTask = { partition: number; stage: number; executor: number; record: string };

/** What a notebook's cells say. */
export const cells = area('cells', {
  errorOnLine: ({ name, line }: { name: string; line: number }) => `${name} on line ${line}`,
  failedTask: ({ partition, stage, executor, record }: FailedTask) =>
    `In partition ${partition} of stage ${stage}, on executor ${executor}${record && `, at the record ${record}`}`,
  needlessMagic: ({ name }: Named) => `%${name} sets up another kernel, and was skipped.`,
  figuresAreInline: 'Figures are always shown under their cell here, as images.',
  noInstall: ({ command }: Command) =>
    `Skipped: ${command}. PySpark is built in, and numpy, pandas, matplotlib and Pyodide’s other packages load when you import them.`,
  sparkIsReady: ({ command }: Command) =>
    `Skipped: ${command}. Spark is ready here, and needs neither Java nor an installation.`,
  dropInstead: ({ name, address }: Download) =>
    `Nothing is downloaded here. Get ${name} from ${address}, and drop it on the Files tab.`,
  copyInstead: ({ name, address }: Download) =>
    `Nothing is downloaded here. Get ${name} from ${address}, and put it in the working folder.`,
  alreadyHere: ({ name }: Named) => `${name} is here already, so its download was skipped.`,
  noDrive: ({ folder }: { folder: string }) =>
    `There is no Google Drive here. Drop your files on the Files tab, and take ${folder} out of their paths.`,
  noUpload: 'To upload a file here, drop it on the Files tab.',
  noDownload: ({ name }: Named) => `To download ${name}, use the Files tab.`,
  widgetKeepsDefault: ({ name, value }: Named & { value: string }) =>
    `Widgets are not shown here, so ${name} keeps its default, “${value}”.`,
  outputNotKept: 'That is as much as a cell keeps. It goes on, and the rest of its output is not shown.',
});

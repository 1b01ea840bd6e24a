// What "Export for Spark" puts in its zip.
import { writeIpynb } from '../../../notebook/ipynb.ts';
import { shellLine } from '../../../session/shell-words.ts';
import type { Files } from '../../program/files/workspace.ts';
import type { Playground } from '../../state/playground/playground.ts';
import { modulesFor, notebookAsScript, notebookForJupyter } from './notebook-export.ts';
import { makeStandalone } from './standalone.ts';

function submitFlags({ name, executors, conf }: Playground, files: Files): string[] {
  const { 'spark.master': master = `local[${executors}]`, 'spark.app.name': title = name, ...rest } = conf;
  const settings = Object.entries(rest).filter(([key]) => !key.startsWith('spark.shuffleboard.'));
  const modules = [...files.keys()].filter((path) => /^\/[^/,#]+\.py$/.test(path)).map((path) => `.${path}`);
  return [
    ['--master', master, '--name', title],
    settings.flatMap(([key, value]) => ['--conf', `${key}=${value}`]),
    modules.length > 0 ? ['--py-files', modules.join()] : [],
  ].flat();
}

const NOTEBOOK_NOTE = `The program has all the cells. It ends at the first that fails, and shows only what they print or display.
The .ipynb file runs them one by one, in Jupyter with PySpark installed. Installs and downloads are left out of both.

`;

function readme(line: string, script: string, { faults, notebook }: Playground): string {
  return `To run this with Apache Spark, from this folder:

    ${line}

${script} does the same, and passes on flags of your own, which take precedence:

    sh ${script} --master spark://HOST:7077

${notebook ? NOTEBOOK_NOTE : ''}On a cluster:
- Every worker must find the data at the same path. Use a shared folder, or copy the data to HDFS or S3
  and change the program's paths.
- A master that the program sets itself overrides --master. Take it out.
- Put "shuffleboard submit" in the place of "spark-submit" to get an event log, which "shuffleboard open" draws.

Paths in the playground start from this folder, so write /data/x.txt as data/x.txt.
${faults.length > 0 ? 'The playground’s scripted faults are not part of the export.\n' : ''}`;
}

/** What a language adds to the export. */
export interface Project {
  texts: Record<string, string>;
  /** What spark-submit is given: flags, and last the program. */
  flags: string[];
  program: string;
  /** The command that makes that program, if one must. */
  build?: string;
}

/** `unused` gives a name that none of the user's files has. */
export type MakeProject = (playground: Playground, unused: (name: string) => string) => Project;

const pythonProject: MakeProject = ({ code: script, notebook }, unused) => {
  const code = notebook ? notebookAsScript(notebook) : makeStandalone(script);
  const texts = {
    ...(notebook && { [unused('notebook.ipynb')]: writeIpynb(notebookForJupyter(notebook)), ...modulesFor(code) }),
    [unused('main.py')]: code,
  };
  return { texts, flags: [], program: unused('main.py') };
};

/** The program, the files that it sees, and how to submit it. None of the user's files is replaced. */
export function sparkExport(playground: Playground, files: Files, makeProject = pythonProject): Files {
  const unused = (name: string): string => (files.has(`/${name}`) ? unused(`spark-${name}`) : name);
  const { program, flags, build, ...project } = makeProject(playground, unused);
  const script = unused('submit.sh');
  const submit = shellLine(['spark-submit', ...submitFlags(playground, files), ...flags]);
  const operands = shellLine([program, ...playground.args]);
  const texts = {
    ...project.texts,
    [script]: `#!/bin/sh\ncd "$(dirname "$0")" || exit\n${build ? `${build} || exit\n` : ''}exec ${submit} "$@" ${operands}\n`,
    [unused('README.txt')]: readme(`${build ? `${build}\n    ` : ''}${submit} ${operands}`, script, playground),
  };
  return new Map([...Object.entries(texts).map(([name, text]) => [`/${name}`, new Blob([text])] as const), ...files]);
}

// The editor's own interpreter. It parses the program and looks at `pyspark`, and never runs the user's code.
import { expose } from 'comlink';
import { bytesOf, loaderOf, type PythonFile } from '../../../../host/browser/python/load-pyodide.ts';
import { ARCHIVE_PATH, restoreSnapshot } from '../../../../python/snapshot.ts';

let answer: (question: string, code: string, before: string) => string;

const advisor = {
  async start(files: Record<PythonFile, Blob>): Promise<void> {
    const pyodide = await restoreSnapshot(
      loaderOf(async (name) => files[name]),
      await bytesOf(files.snapshot),
    );
    pyodide.FS.writeFile(ARCHIVE_PATH, await bytesOf(files.archive));
    ({ answer } = pyodide.pyimport('pyspark._editor'));
  },
  answer: (question: string, code: string, before: string): unknown => JSON.parse(answer(question, code, before)),
};

export type Advisor = typeof advisor;

expose(advisor);

// What Python's cells ask of the kernel. src/python/pyspark/_notebook is the other side.
import { readDatabricksSource } from '../../notebook/databricks.ts';
import { readIpynb } from '../../notebook/ipynb.ts';
import { runCommonMagic } from '../../notebook/kernel/common-magics.ts';
import { asPython } from '../../notebook/kernel/python-cell.ts';
import { Place } from '../../notebook/kernel/shell/place.ts';
import { runScript } from '../../notebook/kernel/shell/run-script.ts';
import { sqlStatements } from '../../notebook/magics.ts';
import { isCode, sourceOf } from '../../notebook/notebook.ts';
import type { Caller, Service } from './service.ts';

/** Python's own working folder and environment. */
type Surroundings = [folder: string, variables: Record<string, string>];

const placeOf = ({ driver, site }: Caller, surroundings: Surroundings): Place =>
  new Place(driver, site, ...surroundings);

export const notebookService = {
  magic: (caller, surroundings: Surroundings, name: string, line: string, body: string | null) =>
    runCommonMagic(placeOf(caller, surroundings), { name, line }, body),
  shellOutput(caller, surroundings: Surroundings, script: string) {
    const { stdout, stderr } = runScript(placeOf(caller, surroundings), script);
    return stdout + stderr;
  },
  sqlStatements: (_, text: string) => sqlStatements(text),
  /** The code cells of a file as Python, or null if it is not a notebook. */
  cellsOf: (_, text: string) =>
    (readIpynb(text) ?? readDatabricksSource(text))?.cells.filter(isCode).map((cell) => asPython(sourceOf(cell))) ??
    null,
} satisfies Service;

// Runs a notebook's cells in order. As in the page, a cell that fails does not keep the next from running.
import { writeFileSync } from 'node:fs';
import type { EventListener } from '../../engine/events/event-log.ts';
import type { EngineEvent } from '../../engine/events/schema.ts';
import { PROGRAM_ID } from '../../engine/events/sources.ts';
import { readNotebookFile } from '../../notebook/notebook-file.ts';
import { writeIpynb } from '../../notebook/ipynb.ts';
import { isCode, sourceOf, withOutputs, type Cell, type Notebook } from '../../notebook/notebook.ts';
import { NO_OUTPUTS, withCellEvents } from '../../notebook/outputs.ts';
import type { Language } from '../../session/run-request.ts';
import type { LocalRun } from './local-run.ts';
import { UsageError } from './usage-error.ts';

/** Jupyter's tag for an error that is there on purpose. */
const isMeantToFail = ({ json }: Cell): boolean => [Object(json.metadata).tags].flat().includes('raises-exception');

function save(path: string, notebook: Notebook): void {
  try {
    writeFileSync(path, writeIpynb(notebook));
  } catch (error) {
    throw new UsageError(`Cannot write ${path}: ${(error as Error).message}`);
  }
}

/** Gives the exit code. `output` is where the executed notebook goes, if anywhere. */
export async function submitNotebook(
  path: string,
  text: string,
  start: (language: Language, code: string, listener?: EventListener) => LocalRun,
  output: string | undefined,
): Promise<number> {
  const { notebook, language } = readNotebookFile(path, text, UsageError);
  let events: EngineEvent[] = [];
  const run = start(language, '', output === undefined ? undefined : (event) => events.push(event));
  const cells = notebook.cells.map((cell) => withOutputs(cell, [], null));
  const hasStarted = !(await run.ended);
  let [id, hasFailed] = [PROGRAM_ID, !hasStarted];
  for (const [index, cell] of hasStarted ? cells.entries() : []) {
    if (!isCode(cell) || !sourceOf(cell).trim()) continue;
    events = [];
    const error = await run.session.evaluate({ id: ++id, kind: 'cell', name: `${index + 1}`, text: sourceOf(cell) });
    cells[index] = withOutputs(cell, withCellEvents(NO_OUTPUTS, events, id).outputs, id);
    hasFailed ||= error !== null && !isMeantToFail(cell);
  }
  run.close();
  if (hasStarted && output !== undefined) save(output, { ...notebook, cells });
  return Number(hasFailed);
}

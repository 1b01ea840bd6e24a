// Runs cells in one session, for tests.
import { currentDriver } from '../../engine/driver/driver.ts';
import type { EngineEvent } from '../../engine/events/schema.ts';
import { runProgram } from '../../host/node/run-program.ts';
import type { Language } from '../../session/run-request.ts';
import { plainTextOf, textOf } from '../bundle.ts';
import type { Output } from '../format.ts';
import { NO_OUTPUTS, withCellEvents } from '../outputs.ts';

function asText(output: Output): string {
  if (output.output_type === 'stream') return textOf(output.text);
  return `${output.output_type === 'error' ? output.traceback.join('\n') : plainTextOf(output.data).trimEnd()}\n`;
}

/** Stop is pressed when a cell prints "waiting". */
export async function runCells(language: Language, cells: string[]): Promise<{ outputs: Output[]; text: string }[]> {
  const byCell: EngineEvent[][] = [];
  let stop = (): void => {};
  function hear(event: EngineEvent): void {
    byCell.at(-1)?.push(event);
    if (event.type === 'output' && event.text.includes('waiting')) setTimeout(stop);
  }
  await runProgram('', { language }, async (session) => {
    stop = () => session.interrupt();
    currentDriver().log.subscribe(hear);
    for (const text of cells) {
      const id = byCell.push([]);
      await session.evaluate({ id, kind: 'cell', name: `${id * 10}`, text });
    }
  });
  return byCell.map((events, at) => {
    const { outputs } = withCellEvents(NO_OUTPUTS, events, at + 1);
    return { outputs, text: outputs.map(asText).join('').trimEnd() };
  });
}

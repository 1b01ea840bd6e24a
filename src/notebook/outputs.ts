// What a cell's events become under it: a pure fold into Jupyter's outputs.
import { message, type Message } from '../engine/events/message.ts';
import type { EngineEvent, ProgramError } from '../engine/events/schema.ts';
import { LIMITS } from '../engine/limits.ts';
import { say, sayPhrased } from '../messages/say.ts';
import { NOTICE_TYPE, textOf } from './bundle.ts';
import type { Bundle, Output } from './format.ts';

export interface CellOutputs {
  outputs: Output[];
  characters: number;
  /** The outputs go when the next one comes. */
  isCleared: boolean;
}

export const NO_OUTPUTS: CellOutputs = { outputs: [], characters: 0, isCleared: false };

const displayOf = (data: Bundle): Output => ({ output_type: 'display_data', data, metadata: {} });
const noticeOf = (notice: Message): Output => displayOf({ [NOTICE_TYPE]: notice, 'text/plain': say(notice) });
const resultOf = (data: Bundle, count: number): Output => ({
  output_type: 'execute_result',
  data,
  metadata: {},
  execution_count: count,
});

/** Jupyter shows only the traceback, so that says it all. */
function errorOf(error: ProgramError, source: number): Output {
  const { name, site, task, stack } = error;
  const title = site?.source === source ? say(message('cells.errorOnLine', { name, line: site.line })) : name;
  const place = task && say(message('cells.failedTask', { ...task, record: task.record ?? '' }));
  const traceback = [`${title}: ${sayPhrased(error)}`, place, stack].filter((part) => part !== undefined);
  return { output_type: 'error', ename: name, evalue: error.message, traceback };
}

function outputOf(event: EngineEvent, source: number): Output | undefined {
  if (event.type === 'output') return { output_type: 'stream', name: event.stream, text: event.text };
  if (event.type === 'notice') return noticeOf(event.message);
  if (event.type === 'display') return event.isResult ? resultOf(event.data, source) : displayOf(event.data);
  if (event.type !== 'sourceEnded') return undefined;
  if (event.error) return errorOf(event.error, source);
  return event.value === undefined ? undefined : resultOf({ 'text/plain': event.value }, source);
}

/** `source` is the cell's, whose id is also its execution count. Past the limit of text, only errors are added. */
export function withCellEvents(before: CellOutputs, events: readonly EngineEvent[], source: number): CellOutputs {
  const outputs = [...before.outputs];
  let { characters, isCleared } = before;
  for (const event of events) {
    const output = outputOf(event, source);
    if (event.type === 'outputCleared' ? !event.waits : output && isCleared) [outputs.length, characters] = [0, 0];
    if (output || event.type === 'outputCleared') isCleared = !output;
    if (!output) continue;
    const room = LIMITS.cellCharacters - characters;
    const last = outputs.at(-1);
    if (room <= 0 && output.output_type !== 'error') continue;
    if (output.output_type === 'stream') {
      const text = textOf(output.text).slice(0, room);
      const continues = last?.output_type === 'stream' && last.name === output.name;
      outputs.splice(outputs.length - Number(continues), 1, { ...output, text: continues ? last.text + text : text });
      characters += text.length;
    } else {
      outputs.push(output);
      characters += LIMITS.cellCharacters / LIMITS.cellDisplays;
    }
    if (room > 0 && characters >= LIMITS.cellCharacters) outputs.push(noticeOf(message('cells.outputNotKept')));
  }
  const isSame = outputs.at(-1) === before.outputs.at(-1) && isCleared === before.isCleared;
  return isSame ? before : { outputs, characters, isCleared };
}

import { currentDriver } from '../../engine/driver/driver.ts';
import { currentTask } from '../../engine/executor/running-task.ts';
import type { OutputStream } from '../../engine/executor/task-protocol.ts';

function write(stream: OutputStream, text: string): void {
  const task = currentTask();
  if (task) task.printer.print(stream, text);
  else currentDriver().log.emit({ type: 'output', stream, text, executor: null, task: null });
}

export const print = (text: string): void => write('stdout', text);
export const printError = (text: string): void => write('stderr', text);

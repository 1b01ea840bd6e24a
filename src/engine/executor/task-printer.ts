import { Batcher } from '../events/batcher.ts';
import type { Message } from '../events/message.ts';
import { OutputBudget } from '../events/output-budget.ts';
import type { OutputStream, TaskMessages } from './task-protocol.ts';

/** Sends a task's prints to the driver while the task is still running. */
export class TaskPrinter {
  private readonly batcher: Batcher<TaskMessages['messages'][number]>;
  private readonly budget: OutputBudget | null;

  constructor(task: number, port: MessagePort, isLimited: boolean) {
    this.batcher = new Batcher((messages) => port.postMessage({ task, messages } satisfies TaskMessages));
    this.budget = isLimited ? new OutputBudget() : null;
  }

  print(stream: OutputStream, text: string): void {
    const kept = this.budget?.spend(text) ?? text;
    if (!kept) return;
    this.batcher.add({ stream, text: kept });
    if (this.budget?.isSpent) this.batcher.flush();
    else this.batcher.flushSoon();
  }

  /** Tells the user something in Shuffleboard's own voice. The driver drops repeats. */
  notice(notice: Message): void {
    this.batcher.add({ notice });
  }

  flush(): void {
    this.batcher.flush();
  }
}

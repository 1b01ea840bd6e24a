// An executor's Python interpreter. Tasks are synchronous, so every call in either direction is answered at once.
import type { ProgramError } from '../../engine/events/schema.ts';
import { currentTask, requireTask, type RunningTask } from '../../engine/executor/running-task.ts';
import { DescribedError } from '../../engine/program-error.ts';
import type { PythonHost, TaskListener, TaskPython } from '../platform.ts';
import { Gateway } from '../wire/gateway.ts';
import { startBuiltInPython } from './built-in-python.ts';
import { taskService, type TaskService } from './task-service.ts';

/** What Python adds to an error's description where it knows the record that caused it. */
type TaskError = ProgramError & { culprit?: { rdd: number; record: string } };

class TaskInterpreter {
  readonly gateway = new Gateway({
    send: (message) => this.python?.send(message),
    answer: (name, args) =>
      (taskService as TaskService)[name.replace('task.', '')](requireTask('This call'), ...(args as never[])),
  });
  isDead = false;
  private python: TaskPython | undefined;
  private task: RunningTask | undefined;

  async start(host: PythonHost): Promise<void> {
    const listener: TaskListener = {
      receive: (message) => this.gateway.receive(message),
      // As on Spark, all that a Python task prints goes to stderr.
      print: (text) => currentTask()?.printer.print('stderr', text),
    };
    this.python = host.connectNativePython?.(listener) ?? (await startBuiltInPython(host, listener));
  }

  call(name: string, args: unknown[]): unknown {
    const task = requireTask('Python');
    if (this.task !== task) this.join(task);
    const outcome: { isKnown?: boolean; value?: unknown; error?: unknown } = {};
    this.gateway.start(`pyspark._tasks.entry.${name}`, args, (end) => Object.assign(outcome, end, { isKnown: true }));
    try {
      while (!outcome.isKnown) (this.python as TaskPython).advance();
    } catch (error) {
      this.isDead = true;
      this.gateway.fail(error as Error);
    }
    const { value, error } = outcome;
    if (!error) return value;
    if (error instanceof DescribedError) blame(task, error);
    throw error;
  }

  private join(task: RunningTask): void {
    this.task = task;
    this.python?.beginTask();
    task.onEnd.push(() => {
      if (this.isDead) return;
      this.call('finish', []);
      this.python?.endTask();
    });
  }
}

function blame(task: RunningTask, error: DescribedError): void {
  const details: TaskError = error.details;
  const culprit = details.culprit ?? task.culprit;
  delete details.culprit;
  if (culprit) task.culprit = { ...culprit, error };
}

let current: { python: TaskInterpreter; started: Promise<void> } | undefined;

/** Called before every task, so that one which killed the interpreter costs the next only a restart. */
export function loadTaskInterpreter(host: PythonHost): Promise<void> {
  if (!current || current.python.isDead) {
    const python = new TaskInterpreter();
    current = { python, started: python.start(host) };
  }
  return current.started;
}

function loaded(): TaskInterpreter {
  if (!current) throw new Error('Python is not loaded on this executor.');
  return current.python;
}

/** Calls a function of `pyspark._tasks.entry`. */
export const callTask = (name: string, ...args: unknown[]): unknown => loaded().call(name, args);

export const pickleValues = (values: readonly unknown[]): Uint8Array => loaded().gateway.encode(values);

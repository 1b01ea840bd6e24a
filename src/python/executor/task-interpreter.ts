// An executor's Python interpreter. Tasks are synchronous, so every call in either direction is answered at once.
import type { ProgramError } from '../../engine/events/schema.ts';
import { currentTask, requireTask, type RunningTask } from '../../engine/executor/running-task.ts';
import { DescribedError } from '../../engine/program-error.ts';
import { describeDeath, startInterpreter, type Interpreter } from '../interpreter.ts';
import type { PythonHost } from '../platform.ts';
import { Gateway } from '../wire/gateway.ts';
import { taskService, type TaskService } from './task-service.ts';

/** What Python adds to an error's description where it knows the record that caused it. */
type TaskError = ProgramError & { culprit?: { rdd: number; record: string } };

class TaskInterpreter {
  private readonly inbox: Uint8Array[] = [];
  readonly gateway = new Gateway({
    send: (message) => this.inbox.push(message),
    answer: (name, args) =>
      (taskService as TaskService)[name.replace('task.', '')](requireTask('This call'), ...(args as never[])),
  });
  interpreter: Interpreter | undefined;
  isDead = false;
  private task: RunningTask | undefined;

  async start(host: PythonHost): Promise<void> {
    this.interpreter = await startInterpreter(host, {
      send: (message) => this.gateway.receive(message),
      receive: () => this.inbox.shift() as Uint8Array,
      // As on Spark, all that a Python task prints goes to stderr.
      print: (_stream, text) => currentTask()?.printer.print('stderr', text),
    });
  }

  call(name: string, args: unknown[]): unknown {
    const task = requireTask('Python');
    if (this.task !== task) this.join(task);
    let outcome: { value?: unknown; error?: unknown } = {};
    this.gateway.start(`pyspark._tasks.entry.${name}`, args, (result) => (outcome = result));
    try {
      if (!this.isDead) this.interpreter?.serveOne();
    } catch (error) {
      this.isDead = true;
      this.gateway.fail(describeDeath(error));
    }
    const { value, error } = outcome;
    if (!error) return value;
    if (error instanceof DescribedError) blame(task, error);
    throw error;
  }

  private join(task: RunningTask): void {
    this.task = task;
    this.interpreter?.files.toPython();
    task.onEnd.push(() => {
      if (this.isDead) return;
      this.call('finish', []);
      this.interpreter?.files.fromPython();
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

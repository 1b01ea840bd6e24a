import { receiveMessageOnPort, type MessagePort as NodePort } from 'node:worker_threads';
import { SparkError } from '../../../engine/spark-error.ts';
import { blockingInbox } from '../../../python/inbox.ts';
import type { TaskListener, TaskPython } from '../../../python/platform.ts';
import type { PythonLine } from './host.ts';
import type { PythonNews } from './python-process.ts';

/** An executor's end of the line to its native interpreter. */
export function connectTaskPython({ port, doorbell }: PythonLine, listener: TaskListener): TaskPython {
  const takeQueued = (): PythonNews | undefined => receiveMessageOnPort(port as unknown as NodePort)?.message;
  const next = blockingInbox(doorbell, takeQueued);
  return {
    send: (message) => port.postMessage({ message }, [message.buffer]),
    advance() {
      const news = next();
      if ('death' in news) throw new SparkError(news.death);
      if ('message' in news) listener.receive(news.message);
      else for (const [, text] of news.prints) listener.print(text);
    },
    // A death between tasks is no task's failure: the next message starts a new interpreter.
    beginTask() {
      while (takeQueued());
    },
    endTask() {},
  };
}

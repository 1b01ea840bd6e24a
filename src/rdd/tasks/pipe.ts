import { splitLines } from '../../engine/files/read-text.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { locate, type Caller } from '../records/blame.ts';
import { computation } from '../records/format.ts';
import { toLines } from '../records/line-text.ts';
import { Records } from '../records/records.ts';
import { openParent } from './narrow.ts';
import { readSinceLast } from './partitions.ts';

export const pipe = computation('pipe', (scope, caller: Caller, command: string[], env: Record<string, string>) => {
  const { task, tap } = scope;
  const input = openParent(scope);
  const text = toLines(input);
  try {
    const { stdout, stderr, exitCode } = task.host.runCommand(command, text, env);
    if (stderr) task.printer.print('stderr', stderr);
    if (exitCode !== 0) {
      throw new SparkError(`Subprocess exited with status ${exitCode}. Command ran: ${command.join(' ')}`);
    }
    return Records.ofBatch({ keys: null, values: splitLines(stdout) }, tap, readSinceLast([input]));
  } catch (error) {
    throw locate(error, caller);
  }
});

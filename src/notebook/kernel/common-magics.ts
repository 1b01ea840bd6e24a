// The magics that are the same in every language.
import { message } from '../../engine/events/message.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/commands.ts';
import type { Magic } from '../magics.ts';
import { runScript } from './shell/run-script.ts';
import type { Place } from './shell/place.ts';
import { wordsOf } from './shell/syntax.ts';

/** IPython's name for a magic that it cannot run. */
class UsageError extends SparkError {
  override name = 'UsageError';
}

type Run = (place: Place, magic: Magic & { body: string }) => void;

const print = ({ driver }: Place, text: string, stream: 'stdout' | 'stderr' = 'stdout'): void =>
  driver.log.emit({ type: 'output', stream, text, executor: null, task: null });

/** Prints what the script does, and gives its exit code. */
export function runInShell(place: Place, script: string, shell?: string): number {
  const { stdout, stderr, exitCode } = runScript(place, script, shell);
  if (stdout) print(place, stdout);
  if (stderr) print(place, stderr, 'stderr');
  return exitCode;
}

const script: Run = (place, { name, line, body }) => {
  if (line) throw new UsageError(errors.noOptions(name, line));
  const exitCode = runInShell(place, body, name);
  if (exitCode !== 0) throw new UsageError(errors.scriptFailed(exitCode));
};

const writeFile: Run = (place, { line, body }) => {
  const words = wordsOf(line);
  const [name, ...extra] = words.filter((word) => word !== '-a' && word !== '--append');
  if (!name || extra.length > 0) throw new UsageError(errors.writefile());
  const [appends, path] = [words.length > 1, place.resolve(name)];
  const verb = !place.files.stat(path) ? 'Writing' : appends ? 'Appending to' : 'Overwriting';
  place.files[appends ? 'append' : 'write'](path, new TextEncoder().encode(body.replace(/(?<!\n)$/, '\n')));
  print(place, `${verb} ${name}\n`);
};

const showing =
  (type: string): Run =>
  ({ driver }, { body }) =>
    driver.log.emit({ type: 'display', data: { [type]: body, 'text/plain': body } });

const alias: Run = (place, { name, line }) => void runInShell(place, `${name} ${line}`);
const needless: Run = (place, { name }) => place.notice(message('cells.needlessMagic', { name }));

const each = (names: string, run: Run): [string, Run][] => names.split(' ').map((name) => [name, run]);

const MAGICS = new Map<string, Run>([
  ['!', (place, { line }) => void runInShell(place, line)],
  ['md', () => {}],
  ['writefile', writeFile],
  ['html', showing('text/html')],
  ['svg', showing('image/svg+xml')],
  ['latex', showing('text/latex')],
  ...each('sh bash', script),
  ...each('cat conda cp ls mkdir mv pip pwd rm', alias),
  ...each('aimport autoreload autosave config configure load_ext reload_ext tensorflow_version xmode', needless),
]);

/** `body` is null for a magic of one line. */
export function runCommonMagic(place: Place, { name, line }: Magic, body: string | null): void {
  const run = MAGICS.get(name);
  if (!run) throw new UsageError(errors.unsupported(body === null ? '%' : '%%', name));
  run(place, { name, line, body: body ?? line });
}

// The option `cleanSource`.
import type { FileSystem } from '../../../engine/files/file-system.ts';
import { parentOf } from '../../../engine/files/paths.ts';
import { isWithin } from '../../catalog/file-source.ts';
import { illegalArgument } from '../../errors.ts';
import type { ReadRequest } from '../../files/read.ts';
import { committedNames } from '../../files/sink-log.ts';

const invalid = (text: string): Error => illegalArgument('INVALID_OPTIONS', text);

/** What is done with a file whose batch is committed, if anything. */
export function cleanerOf(files: FileSystem, { paths, options }: ReadRequest): ((path: string) => void) | undefined {
  const [mode, source] = [(options.cleansource ?? 'off').toLowerCase(), files.resolve(paths[0])];
  if (mode === 'off') return undefined;
  if (mode !== 'delete' && mode !== 'archive')
    throw invalid(`The option cleanSource must be archive, delete or off, not '${options.cleansource}'.`);
  if (committedNames(files, source)) throw invalid('The option cleanSource cannot clean the output of a file sink.');
  if (mode === 'delete') return (path) => files.remove(path);
  if (!options.sourcearchivedir) throw invalid("Archive mode must be used with 'sourceArchiveDir' option.");
  const archive = files.resolve(options.sourcearchivedir);
  const isGlob = /[*?[{]/.test(source);
  if (archive === '/' || isWithin(archive, isGlob ? source.replace(/\/[^/]*[*?[{].*/, '') : source))
    throw invalid('The option sourceArchiveDir must be outside the folder that the stream reads.');
  return (path) => {
    files.mkdir(parentOf(archive + path));
    files.rename(path, archive + path);
  };
}

import { common } from '../../../messages/en/common.ts';
import { workspace as words } from '../../../messages/en/workspace.ts';
import { showPanel } from '../../frame/layout/dock-store.ts';
import { dismissNotice, showFailure, showNotice } from '../../frame/notices/notice-store.ts';
import { PLAYGROUND_LIMITS } from '../../state/playground/limits.ts';
import { editPlayground, usePlayground } from '../../state/playground/playground-store.ts';
import { Refusal } from '../../state/playground/refusal.ts';
import { cancelAutoRun } from '../../state/run/auto-run.ts';
import { useRun } from '../../state/run/run-store.ts';
import { download } from './download.ts';
import { applyRunChanges, useRunChanges } from './workspace-store.ts';
import { isWithin, savedWith, withKept, type Files, type WorkspaceFile } from './workspace.ts';

const TOPIC = 'files';

export function checkFileCount(count: number): void {
  const limit = PLAYGROUND_LIMITS.files;
  if (count > limit) throw new Refusal(words.tooMany(limit));
}

function checkRoom(files: Files): void {
  checkFileCount(files.size);
  const bytes = [...files.values()].reduce((sum, { size }) => sum + size, 0);
  const limit = PLAYGROUND_LIMITS.fileBytes;
  if (bytes > limit) {
    throw new Refusal(words.tooLarge(bytes, limit));
  }
}

/** Tells the run that is going on too, since a stream may be watching a folder. */
function setOwnFiles(files: Files, before: Files): void {
  editPlayground({ files });
  const removed = [...before.keys()].filter((path) => !files.has(path));
  const written = [...files].filter(([path, content]) => before.get(path) !== content);
  useRun
    .getState()
    .handle?.changeFiles([
      ...removed.map((path) => ({ kind: 'remove', path }) as const),
      ...written.map(([path, content]) => ({ kind: 'write', path, content }) as const),
    ]);
}

/** Any later change to the files replaces the notice, so Undo cannot take that change back as well. */
function offerUndo(message: string, before: Files): void {
  const perform = () => {
    dismissNotice(TOPIC);
    setOwnFiles(before, usePlayground.getState().files);
  };
  showNotice({ topic: TOPIC, tone: 'accent', message, action: { label: common.undo, perform } });
}

/** Adds files to the playground, or says why not. */
export async function addFiles(incoming: Files | Promise<Files>): Promise<void> {
  try {
    const originals = await incoming;
    checkRoom(new Map([...usePlayground.getState().files, ...originals]));
    const copies = new Map<string, Blob>();
    // A picked file only points at the disk, and becomes unreadable once it changes there.
    for (const [path, file] of originals) copies.set(path, new Blob([await file.arrayBuffer()]));
    const before = usePlayground.getState().files;
    setOwnFiles(new Map([...before, ...copies]), before);
    const [replaced, ...others] = [...copies.keys()].filter((path) => before.has(path));

    if (replaced) offerUndo(words.replaced(replaced.slice(1), others.length), before);
    else dismissNotice(TOPIC);
    showPanel('Files');
  } catch (error) {
    showFailure(TOPIC, error);
  }
}

/** Makes a file or folder that the run wrote the user's own. One part of a saved folder brings the others. */
export function keepOutput(chosen: string): void {
  const { changes } = useRunChanges.getState();
  const path = savedWith(chosen, changes);
  const before = usePlayground.getState().files;
  const files = withKept(before, changes, path);
  try {
    checkRoom(files);
  } catch (error) {
    return showFailure(TOPIC, error);
  }
  editPlayground({ files });
  // Another run would start by throwing away the output that is not kept yet.
  cancelAutoRun();
  useRunChanges.setState({ changes: new Map([...changes].filter(([other]) => !isWithin(other, path))) });
  const message = words.kept(path.slice(1));
  offerUndo(message, before);
}

export function pickedFiles(files: readonly File[]): Files {
  return new Map(files.map((file) => [`/${file.webkitRelativePath || file.name}`, file]));
}

export function deleteFile({ path, source }: WorkspaceFile): void {
  if (source === 'run') {
    const removal = [{ kind: 'remove', path } as const];
    useRun.getState().handle?.changeFiles(removal);
    return applyRunChanges(removal);
  }
  const before = usePlayground.getState().files;
  setOwnFiles(new Map([...before].filter(([other]) => other !== path)), before);
  offerUndo(words.deleted(path.slice(1)), before);
}

export function downloadFile({ path, content }: WorkspaceFile): void {
  download(path.slice(path.lastIndexOf('/') + 1), content);
}

export async function downloadZip(
  zipName: string,
  files: readonly Pick<WorkspaceFile, 'path' | 'content'>[],
): Promise<void> {
  const { zip } = await import('fflate');
  const entries = await Promise.all(
    files.map(async ({ path, content }) => {
      // A run chooses its own file names, and none may lead out of the folder that the zip is unpacked in.
      const name = path.split(/[/\\]/).filter((part) => part !== '' && part !== '..');
      return [name.join('/'), new Uint8Array(await content.arrayBuffer())] as const;
    }),
  );
  zip(Object.fromEntries(entries), (error, bytes) => {
    if (error) showFailure(TOPIC, error);
    else download(zipName, new Blob([bytes]));
  });
}

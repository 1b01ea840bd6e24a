import { formatBytes, formatCount } from '../../../trace/wording.ts';
import { showPanel } from '../../frame/layout/dock-store.ts';
import { dismissNotice, showFailure, showNotice } from '../../frame/notices/notice-store.ts';
import { PLAYGROUND_LIMITS } from '../../state/playground/limits.ts';
import { editPlayground, usePlayground } from '../../state/playground/playground-store.ts';
import { Refusal } from '../../state/playground/refusal.ts';
import { useRun } from '../../state/run/run-store.ts';
import { download } from './download.ts';
import { applyRunChanges } from './workspace-store.ts';
import type { Files, WorkspaceFile } from './workspace.ts';

const TOPIC = 'files';

export function checkFileCount(count: number): void {
  const limit = PLAYGROUND_LIMITS.files;
  if (count > limit) throw new Refusal(`Nothing was added: a playground holds at most ${formatCount(limit)} files.`);
}

function checkRoom(files: Files): void {
  checkFileCount(files.size);
  const bytes = [...files.values()].reduce((sum, { size }) => sum + size, 0);
  const limit = PLAYGROUND_LIMITS.fileBytes;
  if (bytes > limit) {
    throw new Refusal(
      `Nothing was added: that makes ${formatBytes(bytes)}, and a playground holds at most ${formatBytes(limit)}.`,
    );
  }
}

/** Adds files to the playground, or says why not. */
export async function addFiles(incoming: Files | Promise<Files>): Promise<void> {
  try {
    const originals = await incoming;
    checkRoom(new Map([...usePlayground.getState().files, ...originals]));
    const copies = new Map<string, Blob>();
    // A picked file only points at the disk, and becomes unreadable once it changes there.
    for (const [path, file] of originals) copies.set(path, new Blob([await file.arrayBuffer()]));
    editPlayground({ files: new Map([...usePlayground.getState().files, ...copies]) });
    useRun.getState().handle?.changeFiles([...copies].map(([path, content]) => ({ kind: 'write', path, content })));
    dismissNotice(TOPIC);
    showPanel('Files');
  } catch (error) {
    showFailure(TOPIC, error);
  }
}

export function pickedFiles(files: readonly File[]): Files {
  return new Map(files.map((file) => [`/${file.webkitRelativePath || file.name}`, file]));
}

export function deleteFile({ path, content, source }: WorkspaceFile): void {
  const removal = [{ kind: 'remove', path } as const];
  useRun.getState().handle?.changeFiles(removal);
  if (source === 'run') return applyRunChanges(removal);
  editPlayground({ files: new Map([...usePlayground.getState().files].filter(([other]) => other !== path)) });
  showNotice({
    topic: TOPIC,
    tone: 'accent',
    message: `${path.slice(1)} is deleted.`,
    action: { label: 'Undo', perform: () => void addFiles(new Map([[path, content]])) },
  });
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

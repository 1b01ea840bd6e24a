import { mayBeLog } from '../../../logs/signatures.ts';
import { showFailure } from '../../frame/notices/notice-store.ts';
import { openFile } from '../../dialogs/open/open-file.ts';
import { isLessonFile, isProgramFile } from '../../dialogs/open/program-file.ts';
import { addFiles, checkFileCount, pickedFiles } from './file-actions.ts';
import type { Files } from './workspace.ts';

async function collect(entry: FileSystemEntry, files: Map<string, Blob>): Promise<void> {
  if (entry.isFile) {
    files.set(
      entry.fullPath,
      await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
    );
    return checkFileCount(files.size);
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const nextBatch = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
  for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch()) {
    for (const child of batch) await collect(child, files);
  }
}

async function filesUnder(entries: readonly FileSystemEntry[]): Promise<Files> {
  const files = new Map<string, Blob>();
  for (const entry of entries) await collect(entry, files);
  return files;
}

async function addOrOpenLog(dropped: Files): Promise<void> {
  const largest = [...dropped.values()].reduce((a, b) => (b.size > a.size ? b : a), new Blob());
  if (!(await mayBeLog(largest))) return addFiles(dropped);
  return (await import('../logs/open-log.ts')).openLogFiles(dropped, () => addFiles(dropped));
}

let claimant: ((dropped: Files) => Promise<void>) | undefined;

/** Takes all that is dropped, until the function that it returns is called. */
export function claimDrops(take: (dropped: Files) => Promise<void>): () => void {
  claimant = take;
  return () => (claimant = undefined);
}

/** One program, lesson or log opens, unless it was dropped on the Files panel. Anything else is added to the files. */
export async function takeDrop(files: File[], entries: FileSystemEntry[], onFilesPanel: boolean): Promise<void> {
  const hasFolder = entries.some((entry) => entry.isDirectory);
  const dropped = hasFolder ? filesUnder(entries) : Promise.resolve(pickedFiles(files));
  if (claimant) return dropped.then(claimant, (error: unknown) => showFailure('files', error));
  if (onFilesPanel) return addFiles(dropped);
  const isAlone = !hasFolder && files.length === 1;
  if (isAlone && ((await isProgramFile(files[0])) || (await isLessonFile(files[0])))) return openFile(files[0]);
  return dropped.then(addOrOpenLog).catch((error: unknown) => showFailure('files', error));
}

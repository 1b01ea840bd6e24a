import { useVirtualizer } from '@tanstack/react-virtual';
import { FileArchive, FilePlus, FolderPlus } from 'lucide-react';
import { useMemo, useRef, useState } from 'react';
import { filePanel as words } from '../../../messages/en/filePanel.ts';
import { Button } from '../../kit/controls/Button.tsx';
import { FileButton } from '../../kit/controls/FileButton.tsx';
import { usePlayground } from '../../state/playground/playground-store.ts';
import { allCodeOf } from '../../state/playground/playground.ts';
import { addFiles, downloadZip, pickedFiles } from './file-actions.ts';
import { FilePreview } from './FilePreview.tsx';
import { FileRow, FolderRow } from './FileRows.tsx';
import './files.css';
import { SAMPLE_FILES, useRunChanges } from './workspace-store.ts';
import { listFiles, samplesBeside, withOutputFolders, type WorkspaceFile } from './workspace.ts';

const ROW_PIXELS = 30;
const ORDER = { user: 0, run: 1, sample: 2 };

export default function FilesPanel() {
  const own = usePlayground((playground) => playground.files);
  const code = usePlayground(allCodeOf);
  const changes = useRunChanges((state) => state.changes);
  const files = useMemo(
    () =>
      listFiles(samplesBeside(SAMPLE_FILES, own, code), own, changes).sort((a, b) => ORDER[a.source] - ORDER[b.source]),
    [own, code, changes],
  );
  const entries = useMemo(() => withOutputFolders(files), [files]);
  const zipped = files.filter(({ source }) => source !== 'sample');
  const [previewed, setPreviewed] = useState<WorkspaceFile | null>(null);
  const scroller = useRef<HTMLDivElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- the page does not use React Compiler
  const rows = useVirtualizer({
    count: entries.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PIXELS,
    overscan: 20,
  });
  const add = (picked: File[]) => addFiles(pickedFiles(picked));

  return (
    <div className="files">
      <div className="files-bar">
        <FileButton size="small" icon={FilePlus} pick="files" onPick={add}>
          {words.addFiles}
        </FileButton>
        <FileButton size="small" icon={FolderPlus} pick="folder" onPick={add}>
          {words.addFolder}
        </FileButton>
        <span className="files-hint">{words.orDrop}</span>
        <Button
          size="small"
          variant="quiet"
          icon={FileArchive}
          aria-label={words.downloadAll}
          disabled={zipped.length === 0}
          onClick={() => downloadZip('files.zip', zipped)}
        >
          {words.zip}
        </Button>
      </div>
      <div className="files-list" ref={scroller}>
        <ul aria-label={words.files} tabIndex={-1} style={{ height: rows.getTotalSize() }}>
          {rows.getVirtualItems().map(({ index, start }) => {
            const entry = entries[index];
            return (
              <li key={entry.path} ref={rows.measureElement} data-index={index} style={{ top: start }}>
                {'files' in entry ? (
                  <FolderRow folder={entry} />
                ) : (
                  <FileRow file={entry} onPreview={() => setPreviewed(entry)} />
                )}
              </li>
            );
          })}
        </ul>
      </div>
      {previewed && <FilePreview file={previewed} onClose={() => setPreviewed(null)} />}
    </div>
  );
}

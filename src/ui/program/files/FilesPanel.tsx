import { useVirtualizer } from '@tanstack/react-virtual';
import { Download, FileArchive, FilePlus, FileText, FolderPlus, Pin, Trash2 } from 'lucide-react';
import { useMemo, useRef, useState } from 'react';
import { formatBytes } from '../../../trace/wording.ts';
import { Badge } from '../../kit/controls/Badge.tsx';
import { Button, IconButton } from '../../kit/controls/Button.tsx';
import { FileButton } from '../../kit/controls/FileButton.tsx';
import { usePlayground } from '../../state/playground/playground-store.ts';
import { addFiles, deleteFile, downloadFile, downloadZip, pickedFiles } from './file-actions.ts';
import { FilePreview } from './FilePreview.tsx';
import './files.css';
import { SAMPLE_FILES, useRunChanges } from './workspace-store.ts';
import { listFiles, type WorkspaceFile } from './workspace.ts';

const ROW_PIXELS = 30;
const ORDER = { user: 0, run: 1, sample: 2 };

function FileRow({ file, onPreview }: { file: WorkspaceFile; onPreview(): void }) {
  const { path, content, source } = file;
  const name = path.slice(1);
  return (
    <>
      <button type="button" className="file-name" title={name} onClick={onPreview}>
        <FileText aria-hidden />
        <span>{name}</span>
      </button>
      {source === 'sample' && <Badge>sample</Badge>}
      {source === 'run' && (
        <Badge tone="success" title="The next run starts without it, unless you keep it">
          output
        </Badge>
      )}
      <span className="file-size">{formatBytes(content.size)}</span>
      <span className="file-actions">
        {source === 'run' && (
          <IconButton
            size="small"
            label={`Keep ${name}`}
            icon={Pin}
            onClick={() => addFiles(new Map([[path, content]]))}
          />
        )}
        {source !== 'sample' && (
          <IconButton size="small" label={`Delete ${name}`} icon={Trash2} onClick={() => deleteFile(file)} />
        )}
        <IconButton size="small" label={`Download ${name}`} icon={Download} onClick={() => downloadFile(file)} />
      </span>
    </>
  );
}

export default function FilesPanel() {
  const own = usePlayground((playground) => playground.files);
  const changes = useRunChanges((state) => state.changes);
  const files = useMemo(
    () => listFiles(SAMPLE_FILES, own, changes).sort((a, b) => ORDER[a.source] - ORDER[b.source]),
    [own, changes],
  );
  const [previewed, setPreviewed] = useState<WorkspaceFile | null>(null);
  const scroller = useRef<HTMLDivElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- the page does not use React Compiler
  const rows = useVirtualizer({
    count: files.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PIXELS,
    overscan: 20,
  });
  const add = (picked: File[]) => addFiles(pickedFiles(picked));

  return (
    <div className="files">
      <div className="files-bar">
        <FileButton size="small" icon={FilePlus} pick="files" onPick={add}>
          Add files
        </FileButton>
        <FileButton size="small" icon={FolderPlus} pick="folder" onPick={add}>
          Add folder
        </FileButton>
        <span className="files-hint">or drop them here</span>
        <Button
          size="small"
          variant="quiet"
          icon={FileArchive}
          aria-label="Download all as zip"
          onClick={() => downloadZip('files.zip', files)}
        >
          Zip
        </Button>
      </div>
      <div className="files-list" ref={scroller}>
        <ul aria-label="Files" style={{ height: rows.getTotalSize() }}>
          {rows.getVirtualItems().map(({ index, start }) => (
            <li key={files[index].path} ref={rows.measureElement} data-index={index} style={{ top: start }}>
              <FileRow file={files[index]} onPreview={() => setPreviewed(files[index])} />
            </li>
          ))}
        </ul>
      </div>
      {previewed && <FilePreview file={previewed} onClose={() => setPreviewed(null)} />}
    </div>
  );
}

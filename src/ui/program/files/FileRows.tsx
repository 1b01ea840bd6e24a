import { Download, FileText, Folder, Pin, Trash2, type LucideIcon } from 'lucide-react';
import type { MouseEvent } from 'react';
import { baseName } from '../../../engine/files/paths.ts';
import { filePanel as words } from '../../../messages/en/filePanel.ts';
import { formatBytes } from '../../../trace/wording.ts';
import { Badge } from '../../kit/controls/Badge.tsx';
import { IconButton } from '../../kit/controls/Button.tsx';
import { deleteFile, downloadFile, downloadZip, keepOutput } from './file-actions.ts';
import type { OutputFolder, WorkspaceFile } from './workspace.ts';

/** A button that goes once it is pressed, and so leaves the focus on the list. */
function OnceButton({ label, icon, perform }: { label: string; icon: LucideIcon; perform(): void }) {
  const press = ({ currentTarget }: MouseEvent<HTMLElement>) => {
    currentTarget.closest('ul')?.focus({ preventScroll: true });
    perform();
  };
  return <IconButton size="small" label={label} icon={icon} onClick={press} />;
}

const OutputBadge = () => (
  <Badge tone="success" title={words.outputHint}>
    {words.output}
  </Badge>
);

export function FileRow({ file, onPreview }: { file: WorkspaceFile; onPreview(): void }) {
  const { path, content, source } = file;
  const name = path.slice(1);
  return (
    <>
      <button type="button" className="file-name" title={name} onClick={onPreview}>
        <FileText aria-hidden />
        <span>{name}</span>
      </button>
      {source === 'sample' && <Badge>{words.sample}</Badge>}
      {source === 'run' && <OutputBadge />}
      <span className="file-size">{formatBytes(content.size)}</span>
      <span className="file-actions">
        {source === 'run' && <OnceButton label={words.keep(name)} icon={Pin} perform={() => keepOutput(path)} />}
        {source !== 'sample' && (
          <OnceButton label={words.delete(name)} icon={Trash2} perform={() => deleteFile(file)} />
        )}
        <IconButton size="small" label={words.download(name)} icon={Download} onClick={() => downloadFile(file)} />
      </span>
    </>
  );
}

export function FolderRow({ folder: { path, files } }: { folder: OutputFolder }) {
  const name = path.slice(1);
  const download = () => downloadZip(`${baseName(path)}.zip`, files);
  return (
    <>
      <strong className="file-name" title={name}>
        <Folder aria-hidden />
        <span>{name}/</span>
      </strong>
      {<OutputBadge />}
      <span className="file-size">{formatBytes(files.reduce((sum, { content }) => sum + content.size, 0))}</span>
      <span className="file-actions">
        <OnceButton label={words.keep(name)} icon={Pin} perform={() => keepOutput(path)} />
        <IconButton size="small" label={words.download(name)} icon={Download} onClick={download} />
      </span>
    </>
  );
}

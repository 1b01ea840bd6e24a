import { Download } from 'lucide-react';
import { useEffect, useState } from 'react';
import { common } from '../../../messages/en/common.ts';
import { filePanel as words } from '../../../messages/en/filePanel.ts';
import { Button } from '../../kit/controls/Button.tsx';
import { Dialog } from '../../kit/controls/Dialog.tsx';
import { usePlayground } from '../../state/playground/playground-store.ts';
import { downloadFile } from './file-actions.ts';
import { readingCode } from './reading-hint.ts';
import type { WorkspaceFile } from './workspace.ts';

const PREVIEW_BYTES = 50_000;

export function FilePreview({ file, onClose }: { file: WorkspaceFile; onClose(): void }) {
  const { path, content, source } = file;
  const code = readingCode(
    path,
    usePlayground((playground) => playground.language),
  );
  const [text, setText] = useState('');
  useEffect(() => void content.slice(0, PREVIEW_BYTES).text().then(setText), [content]);
  const binary = text.includes('\0');
  const actions = (
    <Button icon={Download} onClick={() => downloadFile(file)}>
      {common.download}
    </Button>
  );
  return (
    <Dialog wide title={path.slice(1)} actions={actions} onClose={onClose}>
      <p className="hint">
        {binary
          ? words.notText(content.size)
          : content.size > PREVIEW_BYTES
            ? words.firstPart(content.size, PREVIEW_BYTES)
            : words.whole(content.size)}{' '}
        {source === 'run' && `${words.isOutput} `}
        {code ? (
          <>
            {words.readWith} <code>{code}</code>
          </>
        ) : (
          words.hidden
        )}
      </p>
      {!binary && text && (
        <pre className="file-preview" tabIndex={0}>
          {text}
        </pre>
      )}
    </Dialog>
  );
}

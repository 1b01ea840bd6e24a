import { useEffect, useState } from 'react';
import { frame as words } from '../../../messages/en/frame.ts';

/** Lets files be dropped anywhere on the page. */
export function DropZone() {
  const [hovering, setHovering] = useState(false);

  useEffect(() => {
    const listening = new AbortController();
    const onFileDrag = (
      type: 'dragover' | 'dragleave' | 'drop',
      handle: (event: DragEvent, data: DataTransfer) => void,
    ) => {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        event.stopPropagation();
        handle(event, event.dataTransfer);
      };
      addEventListener(type, listener, { capture: true, signal: listening.signal });
    };
    onFileDrag('dragover', () => setHovering(true));
    onFileDrag('dragleave', (event) => setHovering(event.relatedTarget !== null));
    onFileDrag('drop', async ({ target }, data) => {
      setHovering(false);
      // The browser empties `data` once this handler waits.
      const files = [...data.files];
      const entries = [...data.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
      const onFilesPanel = target instanceof Element && target.closest('.files') !== null;
      await (await import('./dropped-files.ts')).takeDrop(files, entries, onFilesPanel);
    });
    return () => listening.abort();
  }, []);

  return hovering && <div className="drop-zone">{words.dropHint}</div>;
}

import { useEffect, useRef, useState } from 'react';
import { compositionEnded } from '../../state/input-method.ts';
import { usePlayground } from '../../state/playground/playground-store.ts';
import { firstPicture } from '../../state/run/first-picture.ts';
import { PlainEditor } from './PlainEditor.tsx';
import { loadMonaco } from './load-monaco.ts';

/** Starts as the plain editor, and hands over to Monaco, cursor included, once that has loaded. */
export function CodeEditor() {
  const host = useRef<HTMLDivElement>(null);
  const plainInput = useRef<HTMLTextAreaElement>(null);
  const [mounted, setMounted] = useState(false);

  useEffect(() => {
    let cancelled = false;
    let unmount: (() => void) | undefined;
    firstPicture
      .then(() => loadMonaco(() => import('./monaco/mount-editor.ts')))
      .then(async ({ loadColours, mountEditor }) => {
        await loadColours(usePlayground.getState().language);
        await compositionEnded();
        if (cancelled) return;
        unmount = mountEditor(host.current!, plainInput.current);
        setMounted(true);
      })
      // The plain editor goes on working.
      .catch(console.error);
    return () => {
      cancelled = true;
      unmount?.();
    };
  }, []);

  return (
    <>
      <div ref={host} className="monaco-host" />
      {!mounted && <PlainEditor input={plainInput} />}
    </>
  );
}

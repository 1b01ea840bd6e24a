import { isComposingKey } from '../input-method.ts';
import { runProgram } from './run-commands.ts';

/** Ctrl/Cmd-Enter runs from anywhere but a prompt or a dialog. It is heard before Monaco, which would add a line. */
export function listenForRunShortcut(): void {
  addEventListener(
    'keydown',
    (event) => {
      if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey) || isComposingKey(event)) return;
      if (event.target instanceof Element && event.target.closest('[data-own-shortcuts], dialog')) return;
      event.preventDefault();
      event.stopPropagation();
      if (!event.repeat) runProgram();
    },
    { capture: true },
  );
}

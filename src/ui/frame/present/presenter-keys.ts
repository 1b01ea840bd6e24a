import { goToStep, stepBack, stepForward, togglePlay } from '../../picture/index.ts';
import { isComposingKey } from '../../state/input-method.ts';
import { setPresenting } from './screen-store.ts';

/** A clicker sends these, and they work wherever the focus is. */
const CLICKER_KEYS: Record<string, () => void> = { PageDown: stepForward, PageUp: stepBack };

const KEYS: Record<string, () => void> = {
  ArrowRight: stepForward,
  ArrowDown: stepForward,
  ArrowLeft: stepBack,
  ArrowUp: stepBack,
  Home: () => goToStep(0),
  End: () => goToStep(Infinity),
  Escape: () => setPresenting(false),
};

const TAKES_TYPING =
  'textarea, [contenteditable], input:not([type="range"], [type="checkbox"], [type="radio"], [type="file"])';
/** These cannot be worked without their arrow keys, so those alone stay theirs. */
const NEEDS_ARROWS = 'select, [type="radio"], [role="tab"], [role="separator"]';

function actionFor({ key, target, ctrlKey, metaKey, altKey }: KeyboardEvent): (() => void) | undefined {
  const within = (selector: string) => target instanceof Element && target.closest(selector) !== null;
  if (ctrlKey || metaKey || altKey || within('dialog')) return undefined;
  if (within(TAKES_TYPING)) return CLICKER_KEYS[key];
  if (key.startsWith('Arrow') && within(NEEDS_ARROWS)) return undefined;
  if (key === ' ') return within('button, summary, select, [type="checkbox"]') ? undefined : togglePlay;
  return CLICKER_KEYS[key] ?? KEYS[key];
}

/** Returns a function that stops listening. */
export function listenForPresenterKeys(): () => void {
  function onKeyDown(event: KeyboardEvent): void {
    const action = actionFor(event);
    if (!action || isComposingKey(event)) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }
  addEventListener('keydown', onKeyDown, { capture: true });
  return () => removeEventListener('keydown', onKeyDown, { capture: true });
}

// An input method, as for Chinese, composes text from several keys. Until it is done, the keys and the text are its own.

/** Safari ends a composition before it sends the key that ended it, and marks that key only by this code. */
const PROCESSED_KEY = 229;

export const isComposingKey = ({ isComposing, keyCode }: KeyboardEvent): boolean =>
  isComposing || keyCode === PROCESSED_KEY;

let field: EventTarget | null = null;

export function followInputMethod(): void {
  addEventListener('compositionstart', ({ target }) => (field = target), { capture: true });
  addEventListener('compositionend', () => (field = null), { capture: true });
}

/** A field that is removed while it composes sends no end. */
export const isComposing = (): boolean => field !== null && field === document.activeElement;

/** Resolves once no text is being composed, and what was composed has reached its field. */
export async function compositionEnded(): Promise<void> {
  while (isComposing()) {
    await new Promise((resolve) => addEventListener('compositionend', () => setTimeout(resolve), { once: true }));
  }
}

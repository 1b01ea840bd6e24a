import { useRun } from './run-store.ts';

/** A long first run must not keep the rest of the page waiting. */
const LONGEST_WAIT_MS = 10_000;

/** Resolves once the first run has been drawn, or the user has begun to type. Whatever is large loads after this. */
export const firstPicture = new Promise<void>((resolve) => {
  setTimeout(resolve, LONGEST_WAIT_MS);
  addEventListener('input', () => resolve(), { once: true });
  const stopListening = useRun.subscribe(({ status }) => {
    if (status === 'running') return;
    stopListening();
    requestAnimationFrame(() => setTimeout(resolve, 100));
  });
});

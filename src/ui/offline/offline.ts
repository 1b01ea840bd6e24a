/// <reference types="vite-plugin-pwa/client" />
// Keeps the site usable without a network, and offers a new version instead of imposing it.
import { registerSW } from 'virtual:pwa-register';
import { showNotice } from '../notices/notice-store.ts';

/** Python's files are cached as they are fetched, so those fetched before the service worker took over are asked for again. */
function cacheEarlierFetches(): void {
  const requests = performance.getEntriesByType('resource') as PerformanceResourceTiming[];
  for (const { name, initiatorType } of requests) {
    if (initiatorType === 'fetch' && name.startsWith(`${location.origin}/`)) {
      fetch(name)
        .then((response) => response.blob())
        .catch(console.error);
    }
  }
}

export function workOffline(): void {
  if (!navigator.serviceWorker.controller) {
    navigator.serviceWorker.addEventListener('controllerchange', cacheEarlierFetches, { once: true });
  }
  let accepted = false;
  const offer = (perform: () => void) =>
    showNotice({
      topic: 'update',
      tone: 'accent',
      message: 'A new version of Shuffleboard is ready. Your playgrounds are kept.',
      action: { label: 'Update', perform },
    });
  const activate = registerSW({
    immediate: true,
    onNeedRefresh: () =>
      offer(() => {
        accepted = true;
        void activate();
      }),
    // Accepting in one tab must not reload another in the middle of a lecture.
    onNeedReload: () => (accepted ? location.reload() : offer(() => location.reload())),
  });
}

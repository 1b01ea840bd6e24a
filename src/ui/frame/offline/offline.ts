/// <reference types="vite-plugin-pwa/client" />
// Keeps the site usable without a network, and offers a new version instead of imposing it.
import { registerSW } from 'virtual:pwa-register';
import { toolbar as words } from '../../../messages/en/toolbar.ts';
import { showNotice } from '../notices/notice-store.ts';

/** The words that a first visit fetched before there was a service worker pass through it again, so that it keeps them. */
function keepChinese(): void {
  for (const { name } of performance.getEntriesByType('resource')) {
    if (/\/assets\/(chinese|zh-cn)-[^/]*$/.test(name)) fetch(name).catch(() => {});
  }
}

export function workOffline(): void {
  navigator.serviceWorker.addEventListener('controllerchange', keepChinese, { once: true });
  let accepted = false;
  const offer = (perform: () => void) =>
    showNotice({
      topic: 'update',
      lasting: true,
      tone: 'accent',
      message: words.newVersion,
      action: { label: words.update, perform },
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

/// <reference types="vite-plugin-pwa/client" />
// Keeps the site usable without a network, and offers a new version instead of imposing it.
import { registerSW } from 'virtual:pwa-register';
import { toolbar as words } from '../../../messages/en/toolbar.ts';
import { showNotice } from '../notices/notice-store.ts';

export function workOffline(): void {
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

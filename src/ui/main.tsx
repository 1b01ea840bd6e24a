import './kit/theme/tokens.css';
import './kit/theme/base.css';
import './kit/controls/controls.css';
import './frame/layout/layout.css';
import './frame/toolbar/toolbar.css';
import { createRoot } from 'react-dom/client';
import { toolbar as words } from '../messages/en/toolbar.ts';
import { App } from './App.tsx';
import { connectStores } from './connect-stores.ts';
import { showNotice } from './frame/notices/notice-store.ts';
import { followAddressBar } from './dialogs/open/navigation.ts';
import { followWindow, useScreen } from './frame/present/screen-store.ts';
import { followInputMethod } from './state/input-method.ts';
import { applyPreferredLocale } from './state/locale-store.ts';
import { firstPicture } from './state/run/first-picture.ts';
import { listenForRunShortcut } from './state/run/shortcuts.ts';
import { applyTheme } from './kit/theme/theme-store.ts';

applyTheme();
connectStores();
followWindow();
followInputMethod();
listenForRunShortcut();
void applyPreferredLocale().then(() => {
  followAddressBar();
  createRoot(document.getElementById('root')!).render(<App />);
});

addEventListener('vite:preloadError', () =>
  showNotice({
    topic: 'update',
    lasting: true,
    tone: 'warning',
    message: words.notLoaded,
    action: { label: words.reload, perform: () => location.reload() },
  }),
);

// Another site's visitor did not ask for an offline copy. Reading `serviceWorker` in a sandboxed frame throws.
const keepsCopy = useScreen.getState().mode !== 'embed' && window === top && 'serviceWorker' in navigator;
const loadFonts = () => import('./kit/theme/fonts.css');
if (keepsCopy && navigator.serviceWorker.controller) void loadFonts();
void firstPicture.then(async () => {
  await loadFonts();
  if (keepsCopy) (await import('./frame/offline/offline.ts')).workOffline();
});

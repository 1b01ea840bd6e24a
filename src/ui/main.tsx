import './kit/theme/tokens.css';
import './kit/theme/base.css';
import './kit/controls/controls.css';
import './frame/layout/layout.css';
import './frame/toolbar/toolbar.css';
import { createRoot } from 'react-dom/client';
import { App } from './App.tsx';
import { connectStores } from './connect-stores.ts';
import { showNotice } from './frame/notices/notice-store.ts';
import { followAddressBar } from './dialogs/open/navigation.ts';
import { followWindow, useScreen } from './frame/present/screen-store.ts';
import { firstPicture } from './state/run/first-picture.ts';
import { listenForRunShortcut } from './state/run/shortcuts.ts';
import { applyTheme } from './kit/theme/theme-store.ts';

applyTheme();
connectStores();
followWindow();
listenForRunShortcut();
followAddressBar();
createRoot(document.getElementById('root')!).render(<App />);

addEventListener('vite:preloadError', () =>
  showNotice({
    topic: 'update',
    lasting: true,
    tone: 'warning',
    message: 'Part of the page could not be loaded: the network is down, or the site has been updated.',
    action: { label: 'Reload', perform: () => location.reload() },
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

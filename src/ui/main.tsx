import './theme/tokens.css';
import './theme/base.css';
import './controls/controls.css';
import './layout/layout.css';
import './toolbar/toolbar.css';
import { createRoot } from 'react-dom/client';
import { App } from './App.tsx';
import { showNotice } from './notices/notice-store.ts';
import { followAddressBar } from './open/navigation.ts';
import { startAutosave } from './playground/autosave.ts';
import { usePlayground } from './playground/playground-store.ts';
import { useView } from './present/view-store.ts';
import { startAutoRun } from './run/auto-run.ts';
import { firstPicture } from './run/first-picture.ts';
import { listenForRunShortcut } from './run/shortcuts.ts';
import { applyTheme } from './theme/theme-store.ts';

applyTheme();
startAutosave();
startAutoRun();
listenForRunShortcut();
followAddressBar();
createRoot(document.getElementById('root')!).render(<App />);

usePlayground.subscribe(({ name }) => (document.title = `${name} · Shuffleboard`));

addEventListener('vite:preloadError', () =>
  showNotice({
    topic: 'update',
    tone: 'warning',
    message: 'Part of the page could not be loaded: the network is down, or the site has been updated.',
    action: { label: 'Reload', perform: () => location.reload() },
  }),
);

// Another site's visitor did not ask for an offline copy. Reading `serviceWorker` in a sandboxed frame throws.
const keepsCopy = useView.getState().mode !== 'embed' && window === top && 'serviceWorker' in navigator;
const loadFonts = () => import('./theme/fonts.css');
if (keepsCopy && navigator.serviceWorker.controller) void loadFonts();
void firstPicture.then(async () => {
  await loadFonts();
  if (keepsCopy) (await import('./offline/offline.ts')).workOffline();
});
